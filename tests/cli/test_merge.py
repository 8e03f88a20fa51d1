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

    def test_a_nudge_moves_the_counters_later_or_earlier(self):
        for nudge, time in ("+2us", 14000), ("-0.0015 ms", 10500):
            self.merge("p,m,1012,1\n", trace(1000), "--nudge", nudge)
            self.assertEqual(self.samples()[0][2], time)
        self.assertIn("a unit", self.merge("", trace(1000), "--nudge", "20", status=2).stderr)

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

    def merge_again(self, rows, *options, status=0):
        return self.merge(rows, (self.folder / "out.json").read_text(), *options, status=status)

    def test_merging_twice_adds_nothing(self):
        rows = "p,m,11,0.1\np,m,12,NaN\nq,m,12,1e-7\np,m,13,12345.678901234567\np,m,99,1\n"
        self.merge(rows, trace(0))
        once = json.loads((self.folder / "out.json").read_text())
        self.assertEqual(self.merge_again(rows).stdout, "Added 0 samples; 1 lay outside the trace. "
                         "4 were in the trace already.\n")
        self.assertEqual(json.loads((self.folder / "out.json").read_text()), once)

    def test_merging_twice_into_cycles_with_a_clock(self):
        rows = "p,m,0.011,1\np,m,0.013,2\n"
        self.merge(rows, trace(0, 18), "--unit", "cycles", "--clock", "1.8GHz")
        self.merge_again(rows)
        self.assertEqual([row[2:] for row in self.samples()], [(11, 1), (13, 2)])

    def test_a_second_merge_adds_what_is_new_to_the_same_process(self):
        self.merge("p,m,11,1\n", trace(0))
        self.merge_again("p,n,12,3\np,m,11,1\np,m,13,2\n")
        self.assertEqual(self.samples(),
                         [("p", 6, 11000, 1), ("p", 6, 12000, 3), ("p", 6, 13000, 2)])

    def test_counters_are_recognised_after_combining(self):
        self.merge("p,m,11,1\n", trace(0))
        self.cli("convert", self.write("first.json", trace()), "out.json", "-o", "out.json")
        self.merge_again("p,m,11,1\n", "--offset", "0")
        self.assertEqual([row[2:] for row in self.samples()], [(11000, 1)])

    def test_the_same_samples_at_another_offset_are_refused(self):
        rows = "".join(f"p,m,{1000 + i},{i * i % 101}\n" for i in range(40))
        self.merge(rows, trace(1000))
        self.assertIn("already, at the offset 1000.",
                      self.merge_again(rows, "--align-start", status=1).stderr)
        self.assertEqual(len(self.samples()), 11)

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
