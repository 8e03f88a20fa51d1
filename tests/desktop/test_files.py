"""The desktop file, metainfo, Flatpak manifest, man page and completion."""

import json
import os
import re
import subprocess
from pathlib import Path

import support
from desktop import APP_ID, run

ROOT = support.TESTS.parent
BUILT = Path(os.environ["SPANLANE_BUILD"], "data")


class Files(support.CliTest):
    def test_desktop_file(self):
        self.assertEqual(run("desktop-file-validate", BUILT / f"{APP_ID}.desktop"), "")

    def test_metainfo(self):
        path = BUILT / f"{APP_ID}.metainfo.xml"
        report = run("appstreamcli", "validate", "--no-net", "--no-color", path, check=False)
        self.assertIn("Validation", report)
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report, re.M)),
                             {"url-homepage-missing"}, report)
        version = self.cli("--version").stdout.split()[1]
        self.assertIn(f'<release version="{version}"', path.read_text("utf-8"))

    def test_manifest(self):
        manifest = json.loads((ROOT / "flatpak" / f"{APP_ID}.json").read_text())
        self.assertEqual((manifest["id"], manifest["runtime"], manifest["command"]),
                         (APP_ID, "org.gnome.Platform", "spanlane"))
        self.assertCountEqual(manifest["finish-args"], [
            "--share=ipc", "--socket=wayland", "--socket=fallback-x11", "--device=dri",
            "--filesystem=home:ro", "--filesystem=/tmp:ro"])
        *libraries, module = manifest["modules"]
        for library in libraries:
            self.assertRegex(library["sources"][0]["sha256"], "^[0-9a-f]{64}$")
        self.assertEqual((ROOT / "flatpak" / module["sources"][0]["path"]).resolve(), ROOT)
        for option in module["config-opts"]:
            self.assertIn(f"option('{option[2:].split('=')[0]}'",
                          (ROOT / "meson_options.txt").read_text())

    def complete(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_spanlane_cli "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return subprocess.check_output(
            ["bash", "-c", script, ROOT / "data/completions/spanlane-cli",
             os.environ["SPANLANE_CLI"], *words], text=True).split()

    def test_completion(self):
        self.assertEqual(self.complete("re"), ["render"])
        self.assertEqual(self.complete("render", "--ti"), ["--title"])
        self.assertEqual(self.complete("stats", "--unit", "=", "c"), ["cycles"])
        self.assertEqual(self.complete("stats", "trace"), [])
        refusal = self.cli("stats", "--format", "?", "t.json", status=2).stderr
        listed = re.search(r"[\w-]+(, [\w-]+){3,}", refusal)[0].split(", ")
        self.assertCountEqual(self.complete("stats", "--format", ""), listed)

    def test_man_page_has_every_command_and_option(self):
        page = (ROOT / "data/man/spanlane-cli.1").read_text().replace("\\-", "-")
        commands = [word for word in self.complete("") if not word.startswith("-")]
        self.assertCountEqual(re.findall(r'^\.SS "(\w+)', page, re.M), commands)
        options = {option for command in commands for option in self.complete(command, "--")}
        self.assertEqual(set(re.findall(r"--[a-z-]+", page)), options | {"--version"})


if __name__ == "__main__":
    support.main()
