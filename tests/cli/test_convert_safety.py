"""However saving fails, the old file stays whole and nothing else is left behind."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import support
from traces import interval

NOBODY = 65534
OLD = b"the old file"


class Safety(support.CliTest):
    def setUp(self):
        super().setUp()
        self.events = [interval(f"n{i * 7919 % 100003}", i, 1) for i in range(20_000)]
        self.write("in.json", self.events)
        (self.folder / "out").mkdir()

    def assert_only_old(self, name):
        self.assertEqual({path.name: path.read_bytes() for path in (self.folder / "out").iterdir()},
                         {name: OLD})

    def start(self, *arguments, **options):
        return subprocess.Popen([os.environ["SPANLANE_CLI"], *arguments], cwd=self.folder,
                                **options)

    def test_a_disk_that_fills_up_midway(self):
        def limit_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

        for name in ("t.json", "t.json.gz", "t.json.zst", "t.html"):
            done = self.cli("convert", "in.json", "-o", self.write(f"out/{name}", OLD), status=1,
                            preexec_fn=limit_size)
            self.assertIn(f"out/{name}: could not write it: File too large", done.stderr)
            self.assert_only_old(name)
            (self.folder / "out" / name).unlink()

    def test_a_full_device(self):
        done = self.cli("convert", "in.json", "-o", "/dev/full", status=1)
        self.assertIn("No space left on device", done.stderr)

    def test_a_read_only_folder(self):
        self.write("out/t.json", OLD)
        (self.folder / "out/t.json").chmod(0o666)
        (self.folder / "out").chmod(0o555)
        self.addCleanup((self.folder / "out").chmod, 0o755)

        # Root may write anywhere, and another user may not reach the build folder.
        self.folder.chmod(0o755)
        program = shutil.copy(os.environ["SPANLANE_CLI"], self.folder)
        user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        done = self.cli("convert", "in.json", "-o", "out/t.json", status=1, executable=program,
                        **user)
        self.assertIn("out/t.json: could not write it: Permission denied", done.stderr)
        self.assert_only_old("t.json")

    def test_a_missing_folder(self):
        done = self.cli("convert", "in.json", "-o", "nowhere/t.json", status=1)
        self.assertIn("nowhere/t.json: could not write it: No such file", done.stderr)

    def test_bad_input_leaves_the_old_file(self):
        self.cli("convert", self.write("bad.json", "{}"), "-o", self.write("out/t.json", OLD),
                 status=1)
        self.assert_only_old("t.json")

    def test_a_symbolic_link_stays_one_and_the_mode_is_kept(self):
        target = self.folder / self.write("out/t.json", OLD)
        target.chmod(0o640)
        (self.folder / "link.json").symlink_to("out/t.json")
        self.cli("convert", "in.json", "-o", "link.json")
        self.assertTrue((self.folder / "link.json").is_symlink())
        self.assertEqual(json.loads(target.read_bytes()), self.events)
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)

    def test_another_hard_link_keeps_the_old_content(self):
        os.link(self.folder / self.write("out/t.json", OLD), self.folder / "link.json")
        self.cli("convert", "in.json", "-o", "link.json")
        self.assertEqual(json.loads((self.folder / "link.json").read_bytes()), self.events)
        self.assert_only_old("t.json")

    def test_saving_over_the_input(self):
        self.cli("convert", "in.json", "-o", "in.json", "--unit", "cycles")
        self.assertEqual(json.loads((self.folder / "in.json").read_bytes())["traceEvents"],
                         self.events)

    def test_a_closed_pipe(self):
        with self.start("convert", "in.json", "-o", "-", stdout=subprocess.PIPE,
                        stderr=subprocess.PIPE) as process:
            process.stdout.read(10)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 1))

    def is_writing(self, process):
        try:
            return any(f"{self.folder}/out/" in os.readlink(link) and link.stat().st_size > 0
                       for link in Path(f"/proc/{process.pid}/fd").iterdir())
        except OSError:
            return False

    def test_the_process_is_killed_while_it_saves(self):
        self.write("in.json", self.events * 20)
        with self.start("convert", "in.json", "-o", self.write("out/t.json.gz", OLD)) as process:
            while not self.is_writing(process):
                self.assertIsNone(process.poll(), "it finished before it could be killed")
                time.sleep(0.001)
            process.kill()
            self.assertEqual(process.wait(), -signal.SIGKILL)
        self.assertEqual((self.folder / "out/t.json.gz").read_bytes(), OLD)


if __name__ == "__main__":
    support.main()
