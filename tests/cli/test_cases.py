"""Replays tests/cases/expected.jsonl, whose values are model-labelled. Each line holds:

run      the arguments; OUT.* is an output file, which is then listed
expect   fields of a JSON report, or counts of the listing, with rows that it `has`
warns    whether standard error has anything
says     a pattern in standard error
refuses  the command fails and writes nothing
"""

import json
from collections import Counter

from support import CASES, CliTest, main


def contains(actual, wanted):
    """Objects may have more keys than wanted, and lists more items at their end."""
    if isinstance(wanted, dict):
        return all(key in actual and contains(actual[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list) and wanted:
        return len(actual) >= len(wanted) and all(map(contains, actual, wanted))
    return actual == wanted


def count_rows(rows):
    kinds = Counter(row["kind"] for row in rows)
    return {"intervals": kinds["interval"], "instants": kinds["instant"], "flows": kinds["flow"],
            "counter_samples": kinds["counter"],
            "unfinished": sum(row.get("unfinished", False) for row in rows),
            "finished_total": sum(row["duration"] for row in rows
                                  if row.get("unfinished") is False)}


class Cases(CliTest):
    def replay(self, case):
        inputs = [word for word in case["run"] if (CASES / word).is_file()]
        outputs = [word for word in case["run"] if word.startswith("OUT.")]
        for name in inputs:
            self.write(name, (CASES / name).read_bytes())
        done = self.cli(*case["run"], status=1 if case.get("refuses") else 0)
        self.check_messages(case, done.stderr, inputs)
        if case.get("refuses"):
            self.assertEqual({path.name for path in self.folder.iterdir()}, set(inputs))
        elif outputs:
            self.check_listing(self.rows(*outputs), dict(case["expect"]))
        elif case["run"][0] == "list":
            rows = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
            self.check_listing(rows, dict(case["expect"]))
        else:
            self.assertTrue(contains(json.loads(done.stdout), case["expect"]), done.stdout)

    def check_messages(self, case, said, inputs):
        if "warns" in case or case.get("refuses"):
            self.assertEqual(bool(said), case.get("warns", True), said)
        for name in inputs:
            said = said.replace(name, "")
        if "says" in case:
            self.assertRegex(said, "(?i)" + case["says"])

    def check_listing(self, rows, expect):
        for wanted in expect.pop("has", []):
            self.assertTrue(any(contains(row, wanted) for row in rows), wanted)
        counts = count_rows(rows)
        self.assertEqual({key: counts[key] for key in expect}, expect)


def add_test(number, case):
    subject = next(word for word in case["run"] if (CASES / word).is_file())
    setattr(Cases, f"test_{number:02}_{case['run'][0]}_{subject}", lambda self: self.replay(case))


if __name__ == "__main__":
    for number, line in enumerate((CASES / "expected.jsonl").read_text("utf-8").splitlines(), 1):
        add_test(number, json.loads(line))
    main()
