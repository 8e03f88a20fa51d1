"""An output destroys nothing that the user did not mean to replace."""

import json
import os
import shutil
import stat
import struct
import subprocess

from support import CliTest, main
from test_html import block
from traces import interval

EVENTS = [interval("a", 10, 10), interval("b", 5000, 10)]
COUNTERS = "Process,Metric,TimestampRaw,Value\np,m,15,1\n"
OWNER, COLLEAGUE, GUEST, TEAM = 61001, 61002, 61003, 61000
ACCESS_LIST = "system.posix_acl_access"


def access_list(guest_rights):
    entries = ((1, 6, -1), (2, guest_rights, GUEST), (4, 4, -1), (16, 6, -1), (32, 0, -1))
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


class Inputs(CliTest):
    def assert_refused(self, name, *arguments, **options):
        before = (self.folder / name).read_bytes()
        self.assertIn("Name another output", self.cli(*arguments, status=1, **options).stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_a_default_name_never_replaces_an_input(self):
        self.write("events.json", EVENTS)
        self.write("other.json", EVENTS)
        (self.folder / "link.json").symlink_to("events.json")
        for inputs in ["events.json"], ["other.json", "./events.json"], ["link.json"]:
            self.assert_refused("events.json", "convert", *inputs, "--to", "30us")
        with open(self.folder / "events.json") as redirected:
            self.assert_refused("events.json", "convert", "-", "--to", "30us", stdin=redirected)
        self.assert_refused("trace_timeline.png", "render",
                            self.write("trace_timeline.png", EVENTS))

    def test_an_input_of_another_format_is_kept(self):
        self.write("t.json", EVENTS)
        self.write("a.csv", COUNTERS)
        (self.folder / "link.json").symlink_to("a.csv")
        for output in "a.csv", "link.json":
            self.assert_refused("a.csv", "merge", "--offset", 0, "a.csv", "t.json", output)
            self.assert_refused("a.csv", "convert", "t.json", "a.csv", "-o", output)
        for name, content in (("roi.json", {"hart_0": [{"label": "a", "tstart": 1, "tend": 2}]}),
                              ("page.json", block(EVENTS)), ("json.html", EVENTS)):
            self.assert_refused(self.write(name, content), "convert", name, "-o", name)
            self.assert_refused(name, "merge", "--align-start", "a.csv", name, name)
        self.assert_refused("t.svg", "render", self.write("t.svg", EVENTS), "-o", "t.svg")

    def test_the_loss_of_a_viewer_is_reported(self):
        self.cli("convert", self.write("t.json", [interval("a", 0, 1)]), "-o", "t.html")
        self.assertEqual(self.cli("convert", "t.html", "-o", "t.html").stderr, "")
        self.write("t.html", (self.folder / "t.html").read_text().replace("Spanlane", "Other"))
        self.assertIn("removes its viewer", self.cli("convert", "t.html", "-o", "t.html").stderr)

    def test_a_named_output_may_replace_its_own_format(self):
        for name, content in ("events.json", EVENTS), ("t.html", block(EVENTS)):
            self.cli("convert", self.write(name, content), "--to", "30us", "-o", name)
            self.cli("merge", "--offset", 0, self.write("a.csv", COUNTERS), name, name)
            self.assertCountEqual([row["name"] for row in self.rows(name)], ["a", "m"])


class Descriptors(CliTest):
    def shell(self, script):
        self.write("t.json", EVENTS)
        return subprocess.run(["sh", "-c", script], cwd=self.folder, capture_output=True).returncode

    def test_a_log_keeps_what_comes_before_and_after(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        for output in "/dev/stdout", "/dev/fd/3 3>&1", "/proc/self/fd/1", "link":
            self.assertEqual(self.shell(f'echo 1 >log; (echo 2; "$SPANLANE_CLI" convert t.json '
                                        f'-o {output}; echo 3) >>log'), 0)
            first, second, *saved, last = (self.folder / "log").read_text().splitlines()
            self.assertEqual((first, second, json.loads("".join(saved)), last),
                             ("1", "2", EVENTS, "3"))

    def test_the_report_of_a_merge_stays_out_of_the_trace(self):
        done = self.cli("merge", "--offset", 0, self.write("a.csv", COUNTERS),
                        self.write("t.json", EVENTS), "/dev/stdout")
        self.assertIn('"ph":"C"', json.dumps(json.loads(done.stdout), separators=",:"))

    def test_nothing_is_appended_to_an_input(self):
        self.assertEqual(self.shell('"$SPANLANE_CLI" convert t.json -o - >>t.json'), 1)
        self.assertEqual(json.loads((self.folder / "t.json").read_text()), EVENTS)


class Access(CliTest):
    def setUp(self):
        super().setUp()
        self.write("t.json", EVENTS)
        self.old = self.folder / self.write("old.json", "old")

    def replace_as(self, user, groups, mode):
        if os.geteuid() != 0:
            self.skipTest("only root can act as other users")
        os.chown(self.old, OWNER, TEAM)
        self.old.chmod(mode)
        self.folder.chmod(0o777)
        self.cli("convert", "t.json", "-o", "old.json", user=user, group=user, extra_groups=groups,
                 executable=shutil.copy(os.environ["SPANLANE_CLI"], self.folder))
        return self.old.stat().st_gid, stat.S_IMODE(self.old.stat().st_mode)

    def test_a_colleague_keeps_the_group(self):
        self.assertEqual(self.replace_as(COLLEAGUE, [TEAM], 0o664), (TEAM, 0o664))

    def test_another_group_does_not_inherit_the_rights(self):
        self.assertEqual(self.replace_as(OWNER, [], 0o660), (OWNER, 0o600))

    def set_attribute(self, path, name, value):
        try:
            os.setxattr(path, name, value)
        except OSError as error:
            self.skipTest(f"{name}: {error.strerror}")

    def test_the_access_list_is_kept(self):
        self.set_attribute(self.old, ACCESS_LIST, access_list(6))
        self.cli("convert", "t.json", "-o", "old.json")
        self.assertEqual(os.getxattr(self.old, ACCESS_LIST), access_list(6))

    def test_the_folder_adds_no_access(self):
        self.set_attribute(self.folder, "system.posix_acl_default", access_list(4))
        self.cli("convert", "t.json", "-o", "old.json")
        self.assertNotIn(ACCESS_LIST, os.listxattr(self.old))


if __name__ == "__main__":
    main()
