"""The benchmark's traces, at a size that takes several blocks, read on any number of threads."""

import json
import os
import subprocess

import repeat
from support import CliTest, main


class Shapes(CliTest):
    def test_totals_are_right_on_any_number_of_threads(self):
        generate = os.path.join(os.environ["G_TEST_BUILDDIR"], "bench", "generate")
        for shape in ("aie", "calls", "torch", "shuffled", "names", "threads", "counter",
                      "table", "numeric", "dated", "ftrace", "proto"):
            made = subprocess.check_output([generate, shape, "60000", self.folder / "t.json"])
            one, many = (self.cli("stats", "--json", "t.json", env={"SPANLANE_THREADS": width})
                         for width in ("1", "6"))
            self.assertTrue(one.stdout == many.stdout, shape)
            report = json.loads(many.stdout)
            self.assertEqual([report["intervals"], sum(row["total"] for row in report["names"])],
                             [int(word) for word in made.split()])
            self.assertEqual((report["intervals"] + report["counter_samples"], many.stderr),
                             (60000, ""))

    def test_long_lanes_survive_the_discarding_of_used_records(self):
        count = 140000
        self.write("t.json", [{"ph": phase, "name": "n", "id": i, "bp": "e", "ts": 10 * i + at}
                              for i in range(count) for at, phase in enumerate("BsfE")])
        report = json.loads(self.cli("stats", "--json", "t.json").stdout)
        self.assertEqual((report["flows"], report["names"][0]["total"]), (count, 3000 * count))

    def test_repeating_a_trace(self):
        self.write("t.json", '{"x": [1], "traceEvents": [{"ph": "B", "ts": 1.5}, '
                             '{"ts" : 4, "ph": "E"}], "y": []}')
        repeat.write(self.folder / "t.json", 1000, self.folder / "long.json")
        rows = self.rows("long.json")
        self.assertGreater(len(rows), 15)
        self.assertEqual({(row["duration"], row["depth"]) for row in rows}, {(2500, 0)})


if __name__ == "__main__":
    main()
