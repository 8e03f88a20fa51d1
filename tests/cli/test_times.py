"""Clock rates, stray times, and times that only number events."""

import json
import random
from fractions import Fraction

from support import CliTest, main
from traces import interval

TILE = {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "core_trace for tile2,1"}}
EPOCH = 1_700_000_000_000_000


def to_ns(cycles, hz):
    return int(Fraction(cycles) * 10**9 / hz + Fraction(1, 2))


class ClockRate(CliTest):
    def names(self, *arguments):
        return json.loads(self.cli("stats", "--json", *arguments).stdout)["names"]

    def write_ticks(self, name="tile.json"):
        return self.write(name, [TILE, *(interval("tick", 9 * i, 1) for i in range(108))])

    def test_figures_are_taken_in_cycles_and_rounded_once(self):
        for hz in 1_800_000_000, 1_200_000_000, 1_333_333_333, 7_000_000, 32_768:
            rng = random.Random(hz)
            spans = [(20 * i + rng.randrange(9), rng.randrange(1, 9)) for i in range(101)]
            lengths = sorted(length for _, length in spans)
            self.write("t.json", [TILE, *(interval("a", *span) for span in spans)])
            self.assertEqual(
                [(row["start"], row["duration"]) for row in self.rows("t.json", f"--clock={hz}")],
                [(to_ns(start, hz), to_ns(length, hz)) for start, length in spans])
            row, = self.names("t.json", f"--clock={hz}")
            exact = sum(lengths), sum(lengths), Fraction(sum(lengths), 101), lengths[50]
            self.assertEqual([row[key] for key in ("total", "self", "mean", "p50")],
                             [to_ns(cycles, hz) for cycles in exact])
            report = json.loads(self.cli("analyze", "--json", "t.json", f"--clock={hz}").stdout)
            self.assertEqual(report["lanes"][0]["busy"], row["total"])

    def test_people_see_fractions_of_a_nanosecond(self):
        self.assertRegex(self.cli("stats", self.write_ticks(), "--clock=1.8GHz").stdout,
                         r"108 +60 ns +60 ns +0.556 ns")

    def test_a_range_is_in_time(self):
        row, = self.names(self.write_ticks(), "--clock=1.8GHz", "--from=45ns", "--to=+90ns")
        self.assertEqual((row["count"], row["total"]), (9, 5))

    def test_beside_time_and_after_saving(self):
        files = self.write_ticks(), self.write("host.json", [interval("host", 0, 0.01)])
        for arguments in (files, (files[0], files[0], "--offset=3ns")):
            self.cli("convert", *arguments, "--clock=1.8GHz", "-o", "out.json")
            for names in self.names(*arguments, "--clock=1.8GHz"), self.names("out.json"):
                self.assertEqual(names[0]["total"] * 108, names[0]["count"] * 60)

    def test_beside_epoch_times_rounding_is_reported(self):
        files = [self.write("host.json", [interval("host", 1.7e15, 0.01)]), self.write_ticks()]
        options = "--clock=1.8GHz", "--align-start"
        self.assertIn("placed to the nanosecond", self.cli("stats", *files, *options).stderr)
        self.assertEqual(self.cli("stats", *files[::-1], *options).stderr, "")
        self.assertEqual(self.names(*files[::-1], *options)[0]["total"], 60)

    def test_runs_at_different_rates_compare(self):
        for name, rate in ("fast.json", "1.8GHz"), ("slow.json", "900MHz"):
            self.cli("convert", self.write_ticks(), "--clock", rate, "-o", name)
        row, = json.loads(self.cli("diff", "--json", "fast.json", "slow.json").stdout)["names"]
        self.assertEqual((row["before"]["total"], row["after"]["total"]), (60, 120))


class StrayTimes(CliTest):
    def render(self, starts, *more):
        self.write("t.json", [*(interval("work", start, 500) for start in starts), *more])
        return self.cli("render", "t.json", "-o", "t.svg")

    def test_the_smaller_side_is_named_and_left_out_of_the_picture(self):
        starts = [EPOCH + 1000 * i for i in range(10)]
        for time, side in (0, "before"), (2 * EPOCH, "after"):
            done = self.render(starts, interval("stray", time, 1))
            self.assertRegex(done.stderr, f"1 event lies .* {side} all the others.*“stray” at")
            self.assertRegex(done.stdout, r"Duration +9.5 ms")
            self.assertEqual(len(self.rows("t.json")), 11)
        self.assertRegex(self.cli("render", "t.json", "-o", "t.svg", "--from=0").stdout, "stray")

    def test_an_unfinished_interval_does_not_stretch_the_picture(self):
        done = self.render(range(0, 10000, 1000), interval("open", 0, -1), interval("z", EPOCH, 1))
        self.assertRegex(done.stdout, r"Duration +9.5 ms")

    def test_other_gaps_are_ordinary(self):
        for starts in ([0, *range(EPOCH, EPOCH + 9)], [0, *range(59_000_000, 59_000_010)],
                       [0, *range(100_000_000, 100_200_000, 20_000)]):
            self.assertEqual(self.render(starts).stderr, "")


class CaptureOrder(CliTest):
    def write_tile(self, *more):
        marks = [{"ph": "i", "name": "a", "pid": 1, "ts": i, "args": {"pc": 4 * i}}
                 for i in range(9)]
        return self.write("t.json", [TILE, *marks, *more])

    def test_a_tile_of_program_counters_has_no_durations(self):
        done = self.cli("stats", self.write_tile(), "--clock=2GHz")
        self.assertRegex(done.stderr, r"\At.json: .*capture order.*tile2,1\n\Z")
        self.assertNotRegex(done.stdout, "Duration|cycles| ns")
        self.assertEqual(self.rows("t.json", "--clock=2GHz")[-1]["start"], 8)
        self.assertIn("capture order", self.cli("diff", "t.json", "t.json", status=1).stderr)

    def test_it_is_told_tile_by_tile(self):
        other = {**TILE, "pid": 2, "args": {"name": "core_trace for tile3,1"}}
        done = self.cli("analyze", self.write_tile(other, interval("b", 0, 5, pid=2)))
        self.assertRegex(done.stderr, r"\A[^\n]*tile2,1\n\Z")
        self.assertIn("tile3,1", done.stdout)
        self.assertNotIn("tile2,1", done.stdout)
        self.assertEqual(self.cli("stats", self.write_tile(interval("b", 0, 5))).stderr, "")


if __name__ == "__main__":
    main()
