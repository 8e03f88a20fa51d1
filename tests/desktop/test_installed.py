"""An installed Spanlane: in SPANLANE_PREFIX, or else staged from the build in SPANLANE_BUILD."""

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

    def test_traces_are_claimed_by_content(self):
        for content in (f'{{"traceEvents": [{EVENT}]}}', f'\n[\n{EVENT},\n',
                        f'[{EVENT.replace(" ", "")}]',
                        f'\ufeff{{"note": "{"x" * 3000}", "traceEvents": []}}'):
            self.assertEqual(self.type_of("t.json", content), TRACE_TYPE, content[:40])

    def test_other_json_keeps_its_type(self):
        for content in ({"name": "app", "version": "1.0.0"}, [{"ph": 7.4}], [1, 2]):
            self.assertEqual(self.type_of("package.json", content), "application/json")
        self.assertNotIn(APP_ID, run("gio", "mime", "application/json"))

    def test_it_is_offered_and_leaves_the_default(self):
        kinds = ("text/csv", "text/tab-separated-values", "application/gzip", "text/html")
        apps = Path(os.environ["XDG_DATA_HOME"], "applications")
        apps.mkdir(exist_ok=True)
        (apps / "other.desktop").write_text("[Desktop Entry]\nType=Application\nName=O\nExec=true")
        Path(os.environ["XDG_CONFIG_HOME"], "mimeapps.list").write_text(
            "[Default Applications]\n" + "".join(f"{kind}=other.desktop\n" for kind in kinds))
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
