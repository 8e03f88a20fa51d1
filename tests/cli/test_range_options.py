"""The times that --from and --to take."""

import json
import re

from support import CliTest, main
from traces import interval

EPOCH = 1_750_070_999_800_000


class RangeOptions(CliTest):
    def bounds(self, *arguments):
        report = json.loads(self.cli("stats", "--json", *arguments).stdout)
        return report["start"], report["end"]

    def test_a_plus_counts_from_the_start_of_the_trace(self):
        for start in EPOCH, -5000:
            self.write("t.json", [interval("a", start, 900_000)])
            self.assertEqual(self.bounds("t.json", "--from", "+100ms", "--to", "+0.25s"),
                             ((start + 100_000) * 1000, (start + 250_000) * 1000))
        self.assertEqual(self.bounds("t.json", "--unit", "cycles", "--from", "+7"), (-4993, 895000))

    def test_each_side_of_a_diff_has_its_own_start(self):
        self.write("a.json", [interval("x", 1000, 10), interval("y", 1010, 30)])
        self.write("b.json", [interval("x", EPOCH, 20), interval("y", EPOCH + 20, 30)])
        report = json.loads(self.cli("diff", "--json", "a.json", "b.json", "--from", "+5us",
                                     "--to", "+25us").stdout)
        self.assertEqual({row["name"]: (row["before"]["total"], row["after"]["total"])
                          for row in report["names"]}, {"x": (5000, 15000), "y": (15000, 5000)})

    def test_a_printed_time_is_taken_back(self):
        for start, unit, scale in (EPOCH, "us", 1000), (1, "cycles", 1), (-12345, "cycles", 1):
            self.write("t.json", [interval("a", start, 1_234_567)])
            self.write("long.json", [interval("a", start - 10, 2_000_000)])
            said = self.cli("list", "t.json", "--unit", unit, "--to", -10**9, status=2).stderr
            first, last = re.search("runs from (.*) to (.*)", said).groups()
            self.assertEqual(self.bounds("long.json", "--unit", unit, f"--from={first}",
                                         f"--to={last}"),
                             (start * scale, (start + 1_234_567) * scale))


if __name__ == "__main__":
    main()
