"""The kernel calls of AI Engine traces, in cycles."""

import json
import random

from support import CliTest, main

TILE = {"ph": "M", "name": "process_name", "args": {"name": "core_trace for tile2,1"}}


def signal(name, start, duration):
    return {"ph": "X", "name": name, "tid": name, "ts": start, "dur": duration}


class Calls(CliTest):
    def write_calls(self, lengths, name="t.json", stalls=()):
        """Each call follows a pause of 10 cycles. Returns their starts."""
        starts = [10 * (i + 1) + sum(lengths[:i]) for i in range(len(lengths))]
        self.write(name, [TILE, *(signal("LOCK_STALL", *stall) for stall in stalls),
                          *(signal("INSTR_EVENT_0", start, 1) for start in starts),
                          *(signal("INSTR_EVENT_1", start + length, 1)
                            for start, length in zip(starts, lengths))])
        return starts

    def report(self, *options):
        return json.loads(self.cli("analyze", "--json", "t.json", *options).stdout)

    def test_calls_are_listed_but_are_not_intervals_and_are_not_saved(self):
        self.write_calls([5, 7])
        self.cli("convert", "t.json", "-o", "saved.json")
        for name in ("t.json", "saved.json"):
            self.assertEqual([(row["start"], row["duration"]) for row in self.rows(name)
                              if row["kind"] == "call"], [(10, 5), (25, 7)])
        self.assertNotIn("call", (self.folder / "saved.json").read_text())
        self.assertEqual(json.loads(self.cli("stats", "--json", "t.json").stdout)["intervals"], 4)

    def test_stalls_in_and_between_calls_equal_brute_force(self):
        for seed in range(20):
            rng = random.Random(seed)
            lengths = [rng.randrange(1, 30) for _ in range(rng.randrange(1, 9))]
            stalls = [(rng.randrange(250), rng.randrange(1, 25)) for _ in range(9)]
            starts = self.write_calls(lengths, stalls=stalls)
            stalled = {start + i for start, length in stalls for i in range(length)}
            inside = {start + i for start, length in zip(starts, lengths) for i in range(length)}
            between = set(range(starts[0], max(inside))) - inside
            kernel = self.report()["kernels"][0]
            self.assertEqual(
                [{row["name"]: row["time"] for row in part["signals"]}["LOCK_STALL"]
                 for part in (kernel, kernel["between"])] + [kernel["between"]["time"]],
                [len(stalled & inside), len(stalled & between), len(between)], seed)
            self.assertEqual(kernel["median"], sorted(lengths)[(len(lengths) - 1) // 2])

    def test_two_kinds_of_call_are_no_warm_up(self):
        self.write_calls([780, 135, 779, 781, 135, 780, 780, 790])
        report = self.report()
        self.assertEqual([(row["min"], row["max"], row["count"]) for row in report["call_lengths"]],
                         [(135, 135, 2), (779, 790, 6)])
        self.assertEqual(report["kernels"][0]["warm_up"], 0)
        self.assertIn("779 to 790 cycles for 6 of them, and 135 cycles for 2",
                      report["findings"][1])

    def test_cut_calls_count_as_time_in_the_kernel(self):
        self.write_calls([990, 991, 990])
        report = self.report("--from", "500", "--to", "2500")
        self.assertIn("in its kernel 99.0% of the time, in 1 call", report["findings"][0])
        self.assertEqual(len(self.report()["call_lengths"]), 1)

    def test_the_least_busy_tile_is_named(self):
        self.write_calls([100, 100], "a.json")
        self.write_calls([5, 5], "b.json")
        self.assertRegex(" ".join(self.cli("analyze", "a.json", "b.json").stdout.split()),
                         "least busy, core_trace for tile2,1 · b.json, is in its kernel 4.7%")

    def test_warm_up(self):
        self.write_calls([900, 300, 100, 101, 99, 100, 102])
        kernel = self.report()["kernels"][0]
        self.assertEqual((kernel["warm_up"], kernel["steady_median"]), (2, 100))
        self.assertEqual(self.report("--from", "915")["kernels"][0]["warm_up"], 0)

    def test_a_comparison_leads_with_the_call(self):
        self.write_calls([1200] * 3, "a.json", [(0, 5)])
        self.write_calls([46] * 5, "b.json", [(0, 9000)])
        self.assertIn("\n  Median kernel call: from 1,200 cycles to 46 cycles (−96.2%).",
                      self.cli("diff", "a.json", "b.json").stdout)
        self.cli("diff", "a.json", "b.json", "--fail-above", "5", status=3)
        self.cli("diff", "a.json", "b.json", "--fail-above", "5", "--metric", "median_call")
        self.cli("diff", "b.json", "a.json", "--fail-above", "5", "--metric", "median_call",
                 status=3)


class AnyTrace(CliTest):
    def test_findings_lead_and_empty_rows_are_left_to_programs(self):
        self.write("t.json", [{**signal("frame", 0, 1000), "tid": "main"},
                              *(signal("paint", 100 * i, 40) for i in range(10)),
                              signal("timer", 0, 1), signal("timer", 990, 1)])
        text = self.cli("analyze", "t.json").stdout
        self.assertRegex(text, r"\At.json\n  - “frame” has the most self time: 1 ms")
        self.assertNotRegex(text.split("Idle gaps")[1], "timer|Overlaps")
        report = json.loads(self.cli("analyze", "--json", "t.json").stdout)
        self.assertEqual((report["gaps"][0]["thread"], len(report["overlaps"])), ("timer", 3))


if __name__ == "__main__":
    main()
