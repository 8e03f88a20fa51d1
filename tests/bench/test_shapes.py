"""The benchmark's traces, at a size that takes several blocks, read on any number of threads."""

import json
import os
import subprocess

from support import CliTest, main


class Shapes(CliTest):
    def test_totals_are_right_on_any_number_of_threads(self):
        generate = os.path.join(os.environ["G_TEST_BUILDDIR"], "bench", "generate")
        for shape in ("aie", "calls", "torch", "shuffled", "names", "threads", "counter"):
            made = subprocess.check_output([generate, shape, "60000", self.folder / "t.json"])
            one, many = (self.cli("stats", "--json", "t.json", env={"SPANLANE_THREADS": width})
                         for width in ("1", "6"))
            self.assertTrue(one.stdout == many.stdout, shape)
            report = json.loads(many.stdout)
            self.assertEqual([report["intervals"], sum(row["total"] for row in report["names"])],
                             [int(word) for word in made.split()])
            self.assertEqual((report["intervals"] + report["counter_samples"], many.stderr),
                             (60000, ""))


if __name__ == "__main__":
    main()
