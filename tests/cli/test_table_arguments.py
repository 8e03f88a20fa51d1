"""A table keeps its own bytes, and its arguments are read back from them."""

import csv
import io
import json
import random

from support import CliTest, main

MAPPING = ["--columns", "name=Task,start=Begin,end=Finish", "--unit", "ns"]


class Arguments(CliTest):
    def test_rows_of_any_shape_across_blocks(self):
        rng = random.Random(5)
        pieces = ["x", "größe 寂", 'say "hi"', "two\nlines", "a,b", "back\\slash", "y" * 3000]
        notes = ["n" + "".join(rng.choices(pieces, k=rng.randrange(4))) for _ in range(3000)]
        notes[1500] = "z" * 700_000
        text = io.StringIO()
        table = csv.writer(text)
        table.writerow(["Task", "Begin", "Finish", "Note", "Size"])
        table.writerows([f"t{i}", 10 * i, 10 * i + 7, note, i] for i, note in enumerate(notes))
        self.write("t.csv", text.getvalue())
        expected = [{"Note": note, "Size": i} for i, note in enumerate(notes)]

        self.assertTrue([row["args"] for row in self.rows("t.csv", *MAPPING)] == expected)
        saved = json.loads(self.cli("convert", "t.csv", *MAPPING, "-o", "-").stdout)
        self.assertTrue([event["args"] for event in saved["traceEvents"] if event["ph"] == "X"]
                        == expected)

    def test_each_region_of_a_row_has_its_own(self):
        lines = [",0_tstart,0_tend,0_ipc,1_tstart,1_tend,1_ipc"]
        lines += [f"{hart},1,2,{hart}.5,3,4,{hart}.25" for hart in range(20000)]
        self.write("perf.csv", "\n".join(lines))
        self.assertTrue([row["args"]["ipc"] for row in self.rows("perf.csv")]
                        == [hart + part for hart in range(20000) for part in (0.5, 0.25)])

    def test_a_saved_range_has_the_value_that_held_at_its_start(self):
        self.write("t.csv", "t,Rail,Watts\n1,cpu,1.50\n5,cpu,2.250\n9,cpu,3\n")
        options = ["--columns", "time=t,name=Rail,value=Watts", "--unit", "us"]
        saved = self.cli("convert", "t.csv", *options, "--from", "3us", "--to", "6us", "-o", "-")
        events = json.loads(saved.stdout, parse_float=str)["traceEvents"]
        self.assertEqual([(event["ts"], event["args"]) for event in events if event["ph"] == "C"],
                         [(3, {"Value": "1.50"}), (5, {"Value": "2.250"})])

    def test_an_interval_too_long_to_measure_costs_only_itself(self):
        never = -2**63 + 1
        self.write("t.csv", f"Task,Begin,Finish\nlost,{never},9\nkept,1,2\n")
        self.write("roi.json", json.dumps({"hart_0": [
            {"label": "lost", "tstart": never, "tend": 9},
            {"label": "kept", "tstart": 1, "tend": 2}]}))
        self.write("q.tsv", f"q\t{never}\t9\tlost\nq\t1\t2\tkept\n")
        for arguments in ["t.csv", *MAPPING], ["roi.json"], ["q.tsv", "--format", "cf4ocl"]:
            listed = self.cli("list", *arguments)
            self.assertEqual(json.loads(listed.stdout)["name"], "kept")
            self.assertIn("duration is negative or too large", listed.stderr)


if __name__ == "__main__":
    main()
