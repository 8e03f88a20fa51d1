"""What the Python tests share: running spanlane-cli, scratch folders and TAP output."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
CASES = TESTS / "cases"


class CliTest(unittest.TestCase):
    """Each test runs in a scratch folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        """Writes bytes, text, or anything else as JSON, and returns the name."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def cli(self, *arguments, status=0, env=None, **options):
        options.setdefault("encoding", "utf-8")
        done = subprocess.run([os.environ["SPANLANE_CLI"], *map(str, arguments)], cwd=self.folder,
                              capture_output=True, timeout=300,
                              env={**os.environ, "LC_ALL": "C.UTF-8", **(env or {})}, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def rows(self, *arguments):
        return [json.loads(line) for line in self.cli("list", *arguments).stdout.split("\n")[:-1]]

    def rows_of_any_file(self, *arguments):
        return [{key: value for key, value in row.items() if key != "file"}
                for row in self.rows(*arguments)]


class TapResult(unittest.TestResult):
    def startTest(self, test):
        super().startTest(test)
        self.before = len(self.errors), len(self.failures), len(self.skipped)

    def stopTest(self, test):
        errors, failures, skipped = self.before
        faults = self.errors[errors:] + self.failures[failures:]
        skip = "".join(f" # SKIP {reason}" for _, reason in self.skipped[skipped:][:1])
        print(f"{'not ok' if faults else 'ok'} {self.testsRun} {test.id()}{skip}", flush=True)


def main():
    result = TapResult()
    unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"]).run(result)
    print(f"1..{result.testsRun}")
    for test, traceback in result.errors + result.failures:
        print(test, traceback, sep="\n", file=sys.stderr)
    sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)
