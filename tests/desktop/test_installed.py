"""An installed Spanlane: in SPANLANE_PREFIX, or else staged from the build in SPANLANE_BUILD."""

import gzip
import json
import os
import tempfile
import unittest
from pathlib import Path

import desktop
import support
from desktop import APP_ID, TRACE_TYPE, run

EVENT = '{"name": "a", "ph": "X", "ts": 1, "dur": 2}'


def stage(folder):
    """Installs below a folder, and does what a package does on arriving there."""
    run("meson", "install", "-C", os.environ["SPANLANE_BUILD"], "--no-rebuild", "--destdir", folder)
    share = next(Path(folder).rglob("metainfo")).parent
    entry = share / "applications" / f"{APP_ID}.desktop"
    entry.write_text(entry.read_text("utf-8").replace('Exec="', f'Exec="{folder}'), "utf-8")
    run("glib-compile-schemas", share / "glib-2.0/schemas")
    run("update-mime-database", "-n", share / "mime", check=False)
    run("update-desktop-database", share / "applications")
    return share.parent


class Installed(desktop.DesktopTest):
    def type_of(self, name, content):
        path = self.folder / self.write(name, content)
        return run("gio", "info", "-a", "standard::content-type", path).split()[-1]

    def make_default(self, *kinds):
        apps = Path(os.environ["XDG_DATA_HOME"], "applications")
        apps.mkdir(exist_ok=True)
        (apps / "other.desktop").write_text("[Desktop Entry]\nType=Application\nName=O\nExec=true")
        Path(os.environ["XDG_CONFIG_HOME"], "mimeapps.list").write_text(
            "[Default Applications]\n" + "".join(f"{kind}=other.desktop\n" for kind in kinds))

    def test_traces_are_claimed_by_content(self):
        for content in (f'{{"traceEvents": [{EVENT}]}}', f'\n[\n{EVENT},\n',
                        f'[{EVENT.replace(" ", "")}]', f'[{EVENT.replace(":", " :")}]',
                        '[{"name": "process_name", "ph": "M", "pid": 0}]',
                        f'\ufeff{{"note": "{"x" * 3000}", "traceEvents": []}}'):
            self.assertEqual(self.type_of("t.json", content), TRACE_TYPE, content[:40])

    def test_pytorch_traces_are_claimed(self):
        gpus = [{"id": i, "name": "GPU" * 200} for i in range(8)]
        late = json.dumps({"schemaVersion": 1, "deviceProperties": gpus,
                           "traceEvents": [json.loads(EVENT)]}, indent=2)
        self.assertGreater(late.index("traceEvents"), 4096)
        self.assertEqual(self.type_of("t.json", late), TRACE_TYPE)
        self.assertEqual(self.type_of("host.pt.trace.json", " " * 5000 + late), TRACE_TYPE)
        packed = self.folder / "host_1.1700000000.pt.trace.json.gz"
        packed.write_bytes(gzip.compress(late.encode()))
        self.make_default("application/gzip")
        self.gio_open(packed)
        desktop.wait_for_trace(packed.name)

    def test_only_kernel_text_is_claimed_among_text_files(self):
        self.assertEqual(self.type_of("t.txt", "# tracer: nop\n#\n"), "application/x-kernel-trace")
        self.assertEqual(self.type_of("t.txt", "Some notes\n"), "text/plain")

    def test_perfetto_traces_and_profiles_are_claimed(self):
        marker = bytes.fromhex("0a13a20210 82477a76b28d42ba81dc33326d57a079")
        for name, content, kind in (("a.pftrace", b"\n\0", "perfetto-trace"),
                                    ("a.perfetto-trace", b"\n\0", "perfetto-trace"),
                                    ("recording", marker, "perfetto-trace"),
                                    ("a.pftrace.gz", gzip.compress(marker), "perfetto-trace+gzip"),
                                    ("a.cpuprofile", "{}", "cpuprofile+json")):
            self.assertEqual(self.type_of(name, content), "application/x-" + kind)
            self.assertIn(APP_ID, run("gio", "mime", "application/x-" + kind))

    def test_other_gzip_keeps_its_type(self):
        for name in ("data.json.gz", "stacktrace.json.gz"):
            self.assertEqual(self.type_of(name, gzip.compress(b"{}")), "application/gzip")

    def test_other_json_keeps_its_type(self):
        for content in ({"name": "app", "version": "1.0.0"}, [{"ph": 7.4}], [1, 2],
                        '[{"sample":"soil","ph":"6.5"}]', [{"ts": 1, "ph": "7"}],
                        [{"name": "Ann", "ph": "n/a", "pid": 1}], [{"grade": 1, "ph": "A"}],
                        {"schemaVersion": 2, "layers": []}):
            self.assertEqual(self.type_of("package.json", content), "application/json")
        self.assertNotIn(APP_ID, run("gio", "mime", "application/json"))

    def test_it_is_offered_and_leaves_the_default(self):
        kinds = ("text/csv", "text/tab-separated-values", "application/gzip", "text/html",
                 "application/vnd.sqlite3")
        self.make_default(*kinds)
        for kind in kinds:
            default, offered = run("gio", "mime", kind).split("\n", 1)
            self.assertIn("other.desktop", default)
            self.assertIn(APP_ID, offered)

    def test_double_click_and_a_second_file(self):
        self.gio_open(self.copy("before.json", "first one.json"))
        window = desktop.wait_for_trace("first one.json")
        self.gio_open(self.copy("after.json", "second.json"))
        self.assertEqual(desktop.wait_for_trace("second.json"), window)

    def test_several_files_on_the_command_line(self):
        app = self.start(PREFIX / "bin/spanlane", self.copy("before.json", "a.json"),
                         self.copy("after.json", "b.json"))
        desktop.wait_for_trace("b.json")
        desktop.call_actions("Activate", "close-tab", "[]", "{}")
        desktop.wait_for_trace("a.json")
        desktop.quit_app()
        self.assertEqual(app.wait(), 0)

    def test_combine_and_follow_reach_a_running_window(self):
        def describe(action):
            return desktop.call_actions("Describe", action)

        first, second = self.copy("before.json", "a.json"), self.copy("after.json", "b.json")
        self.start(PREFIX / "bin/spanlane", "--combine", first, second)
        desktop.wait_for(lambda: "true" in describe("undo"), "the second trace to join")
        run(PREFIX / "bin/spanlane", "--follow", second)
        desktop.wait_for_trace("b.json")
        self.assertIn("<true>", describe("follow"))
        desktop.call_actions("Activate", "close-tab", "[]", "{}")
        desktop.wait_for(lambda: "true" in describe("undo"), "the first tab")
        desktop.call_actions("Activate", "undo", "[]", "{}")

    def test_a_pipe_beside_a_running_window(self):
        self.start(PREFIX / "bin/spanlane", self.copy("before.json", "a.json"))
        desktop.wait_for_trace("a.json")
        for script, title in (('exec "$0" <(cat "$1")', "63"), ('exec "$0" /dev/stdin', "stdin")):
            with open(support.CASES / "after.json") as trace:
                app = self.start("bash", "-c", script, PREFIX / "bin/spanlane", trace.name,
                                 stdin=trace)
            window = desktop.find_window(title)
            name = run("xprop", "-id", window, "_GTK_UNIQUE_BUS_NAME").split('"')[1]
            desktop.wait_for(lambda: desktop.has_trace(name), f"the trace in {title}")
            desktop.call_actions("Activate", "quit", "[]", "{}", path="", app=name)
            self.assertEqual(app.wait(), 0)

    def test_files_are_in_place(self):
        for path in (f"icons/hicolor/scalable/apps/{APP_ID}.svg",
                     f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
                     "man/man1/spanlane.1", "man/man1/spanlane-cli.1",
                     "bash-completion/completions/spanlane-cli",
                     "locale/de/LC_MESSAGES/spanlane.mo", "locale/zh_CN/LC_MESSAGES/spanlane.mo"):
            self.assertTrue((PREFIX / "share" / path).is_file(), path)

    @unittest.skipUnless("SPANLANE_PREFIX" in os.environ, "build-aux/test-install runs it")
    def test_german(self):
        german = ("env", "LC_ALL=de_DE.UTF-8")
        trace = self.copy("before.json", "spur.json")
        self.assertIn("Intervalle", run(*german, PREFIX / "bin/spanlane-cli", "stats", trace))
        self.start(*german, PREFIX / "bin/spanlane", trace)
        desktop.wait_for_trace("spur.json")
        desktop.screenshot("german")
        desktop.call_actions("Activate", "shortcuts", "[]", "{}")
        desktop.find_window("Tast.*")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as staged:
        PREFIX = Path(os.environ.get("SPANLANE_PREFIX") or stage(staged))
        os.environ["XDG_DATA_DIRS"] = f"{PREFIX}/share:/usr/share"
        support.main()
