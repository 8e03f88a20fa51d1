"""The installed Flatpak, with the real portals. flatpak/test runs it."""

import gzip
import itertools
import json
import os
import select
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import desktop
import support
from desktop import APP_ID, run, wait_for, xdotool
from test_databases import NSIGHT

PORTALS = {
    "xdg-permission-store": "org.freedesktop.impl.portal.PermissionStore",
    "xdg-document-portal": "org.freedesktop.portal.Documents",
    "xdg-desktop-portal-gtk": "org.freedesktop.impl.portal.desktop.gtk",
    "xdg-desktop-portal": "org.freedesktop.portal.Desktop",
}


def run_cli(*arguments, grants=()):
    return subprocess.run(["flatpak", "run", *grants, "--command=spanlane-cli", APP_ID,
                           *arguments]).returncode


def wiggle_until(source, x, y, line):
    """Keeps the pointer moving, as a hand does, until the drag source has last said this line."""
    said, steps = bytearray(), itertools.cycle((0, 1))

    def move_and_listen():
        xdotool(f"mousemove {x + next(steps)} {y}")
        if select.select([source.stdout], [], [], 0)[0]:
            said.extend(os.read(source.stdout.fileno(), 256))
        return said.endswith(line)

    wait_for(move_and_listen, line)


class Flatpak(desktop.DesktopTest):
    def open_trace(self):
        self.gio_open(self.copy("before.json", "first.json"))
        return desktop.wait_for_trace("first.json")

    def test_double_click_and_drag(self):
        window = self.open_trace()
        source = self.start(os.environ["SPANLANE_DRAG_SOURCE"],
                            self.copy("queues-one-row.tsv", "queues.tsv"), stdout=subprocess.PIPE)
        xdotool(f"windowmove {window} 0 0 windowmove {desktop.find_window('drag-source')} 1500 100")

        wiggle_until(source, 1560, 220, b"pointed at\n")
        xdotool("mousedown 1")
        wiggle_until(source, 1620, 220, b"dragging\n")
        wiggle_until(source, 600, 300, b"accepted\n")
        xdotool("mouseup 1")
        desktop.wait_for_trace("queues.tsv")
        desktop.screenshot("flatpak")

    def save(self, kind, name):
        saved = self.folder / name
        desktop.call_actions("Activate", "save-as", f"[<'{kind}'>]", "{}")
        xdotool(f"windowactivate --sync {desktop.find_window('Save Trace')} key ctrl+a")
        run("xdotool", "type", name)
        xdotool("key Return")
        wait_for(lambda: saved.exists() and saved.stat().st_size, name)
        return saved.read_bytes()

    def test_saving_through_the_portal(self):
        self.open_trace()
        original = json.loads((self.folder / "first.json").read_text())
        self.assertEqual(json.loads(self.save(".json", "mytrace")), original)
        self.assertEqual(json.loads(gzip.decompress(self.save(".json.gz", "packed"))), original)
        self.assertEqual(sorted(os.listdir(self.folder)), ["first.json", "mytrace", "packed"])

    def test_replacing_a_file_through_the_portal(self):
        old = self.folder / self.write("old.json", "old")
        path = run("flatpak", "document-export", f"--app={APP_ID}", "--allow-write", old)
        self.assertEqual(run_cli("convert", self.copy("before.json", "t.json"), "-o", path), 0)
        self.assertIn('"ph"', old.read_text())
        self.assertEqual(sorted(os.listdir(self.folder)), ["old.json", "t.json"])

    def test_each_kind_of_file_opens(self):
        kinds = ("containers/atrace", "containers/bzip2", "containers/tar-gzip", "html/events",
                 "kernel/frame", "ninja/two-builds", "perfetto/a-range-and-two-files",
                 "stacks/a-cpuprofile", "tables/cf4ocl")
        paths = [support.TESTS / "fuzz/corpus" / kind for kind in kinds]
        paths += [*(support.TESTS / "saved/version-1").iterdir(), *support.CASES.glob("*.zip")]
        names = [Path(shutil.copy(path, self.folder)).name for path in paths]
        names.append(self.write("jobs.csv", "Task,Start,End\nbake,2026-03-01,2026-03-02\n"))
        with closing(sqlite3.connect(self.folder / "nsight")) as database:
            database.executescript(NSIGHT)
        self.open_trace()
        for name in *names, "nsight":
            run("flatpak", "run", APP_ID, self.folder / name)
            desktop.wait_for_trace(name)

    def test_other_json_goes_to_the_portal(self):
        self.gio_open(self.folder / self.write("package.json", {"name": "app"}))
        window = desktop.find_window("package.json")
        wait_for(lambda: "true" in desktop.call_actions("Describe", "reload"), "the error page")
        xdotool(f"windowactivate --sync {window} key alt+a")
        chooser = desktop.find_window("(Open With|Choose an).*")
        desktop.screenshot("flatpak-elsewhere")
        xdotool(f"windowactivate --sync {chooser} key Escape")

    def test_command_line_writes_only_where_allowed(self):
        picture = self.folder / "out.png"
        render = ("render", self.copy("before.json", "t.json"), "-o", picture)
        self.assertEqual(run_cli(*render), 1)
        self.assertEqual(run_cli(*render, grants=[f"--filesystem={self.folder}"]), 0)
        self.assertEqual(run("identify", "-format", "%m %w", picture), "PNG 1600")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        runtime = Path(f"/run/user/{os.getuid()}")
        runtime.mkdir(mode=0o700, parents=True, exist_ok=True)
        assert not (runtime / "doc/by-app").exists(), "a desktop session's portal is in the way"
        exports = Path(os.environ["FLATPAK_USER_DIR"], "exports/share")
        del os.environ["G_DEBUG"]
        os.environ.update(HOME=home, XDG_RUNTIME_DIR=str(runtime), XDG_CURRENT_DESKTOP="GNOME",
                          XDG_DATA_DIRS=f"{exports}:/usr/share")
        portals = []
        try:
            for program, name in PORTALS.items():
                portals.append(subprocess.Popen([f"/usr/libexec/{program}"]))
                wait_for(lambda: desktop.is_on_bus(name), program)
            support.main()
        finally:
            for portal in portals:
                portal.terminate()
                portal.wait()
