import json

from support import CASES, CliTest, main
from test_html import block

HEADER = "Process,Metric,TimestampRaw,Value\n"


def trace(offset=None, start=10, more=()):
    metadata = {} if offset is None else {"clock-offset-since-epoch": offset}
    return {"metadata": metadata, "traceEvents": [
        {"ph": "M", "name": "process_name", "pid": 3, "ts": 0, "args": {"name": "app"}},
        {"ph": "X", "name": "a", "pid": 3, "tid": 5, "ts": start, "dur": 10}, *more]}


class Merge(CliTest):
    def merge(self, rows, content, *options, status=0):
        return self.cli("merge", *options, self.write("s.csv", HEADER + rows),
                        self.write("trace", content), "out.json", status=status)

    def samples(self):
        return [(row["process"], row["pid"], row["start"], row["value"])
                for row in self.rows("out.json") if row["kind"] == "counter"]

    def test_both_ends_are_included_and_pids_follow_the_first_kept(self):
        done = self.merge("p,m,1009,1\nq,m,1020,2\np,m,1010,3\nq,m,1020.001,4\n", trace("1000"))
        self.assertEqual((done.stdout, done.stderr),
                         ("Added 2 samples; 2 lay outside the trace.\n", ""))
        self.assertEqual(self.samples(), [("q", 6, 20000, 2), ("p", 7, 10000, 3)])

    def test_the_events_are_as_catapult_writes_them(self):
        self.merge("p,m,1015,0.10\n", trace(1000))
        saved = json.loads((self.folder / "out.json").read_text())
        ids = {"pid": 6, "tid": 6}
        self.assertEqual(saved, trace(1000, more=[
            {"ph": "M", "name": "process_name", **ids, "args": {"name": "p"}},
            {"ph": "M", "name": "process_sort_index", **ids, "args": {"sort_index": -7}},
            {"ph": "C", "name": "m", **ids, "ts": 15, "args": {"Value": 0.1}}]))

    def test_ids_that_are_not_drawn_count_too(self):
        for taken in 900, "900", 2**64 - 1:
            self.merge("p,m,15,1\n", trace(0, more=[{"ph": "P", "pid": "gpu", "tid": taken}]))
            self.assertEqual(self.samples()[0][1], int(taken) + 1)

    def test_the_users_offset_wins(self):
        self.merge("p,m,512,1\n", trace(1000), "--offset", "500.5")
        self.assertEqual(self.samples()[0][2], 11500)
        self.merge("p,m,705,2\np,m,700,1\n", trace(), "--align-start")
        self.assertCountEqual([row[2:] for row in self.samples()], [(10000, 1), (15000, 2)])

    def test_the_first_offset_and_its_document_decide(self):
        page = block(trace(start=0)) + block(trace(1000, 20)) + block(trace(2000, 40))
        rows = "p,m,1005,1\np,m,1025,2\np,m,1045,3\n"
        self.assertIn("several clock offsets", self.merge(rows, page).stderr)
        self.assertEqual([row[3] for row in self.samples()], [2])
        self.merge(rows, page, "--offset", "1000")
        self.assertEqual([row[3] for row in self.samples()], [1, 2, 3])

    def test_a_failure_leaves_the_old_output(self):
        self.write("out.json", "old")
        self.assertRegex(self.merge("p,m,1,1\np,m,3,1\n", trace(0), status=1).stderr,
                         "from 1 µs to 3 µs.*from 10 µs to 20 µs")
        self.assertIn("--offset", self.merge("p,m,15,1\n", trace(), status=1).stderr)
        self.assertIn("--clock",
                      self.merge("p,m,15,1\n", trace(0), "--unit", "cycles", status=1).stderr)
        self.assertEqual((self.folder / "out.json").read_text(), "old")

    def test_a_trace_in_another_unit(self):
        self.merge("p,m,15000,1\n", trace(0), "--unit", "ms")
        self.assertEqual([row["start"] for row in self.rows("out.json")], [10**7, 15 * 10**6])

    def test_skipped_rows_are_reported(self):
        self.assertRegex(self.merge("p,m,15,1\np,m,x,1\n", trace(0)).stderr, "^s.csv:3: .*: x\n$")

    def test_standard_input_and_output(self):
        done = self.cli("merge", "-", CASES / "android-trace.json", "-",
                        input=(CASES / "snapdragon.csv").read_text())
        self.assertEqual(sum(e["ph"] == "C" for e in json.loads(done.stdout)["traceEvents"]), 150)
        self.assertIn("60 lay outside", done.stderr)

    def test_wrong_usage(self):
        self.cli("merge", "a", "b", status=2)
        self.cli("merge", "-", "-", "c", status=2)
        self.cli("merge", "--offset", "soon", "a", "b", "c", status=2)
        self.cli("merge", "--offset", "1", "--align-start", "a", "b", "c", status=2)


if __name__ == "__main__":
    main()
