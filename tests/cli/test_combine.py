"""Several files on one timeline: what is shown, and that the same is saved."""

import json
import random

import support
from traces import interval, parse_strictly, random_events

TILE = {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "core_trace for tile2,1"}}


class Combine(support.CliTest):
    def starts(self, *arguments):
        return [row["start"] for row in self.rows(*arguments)]

    def save(self, *arguments):
        self.cli("convert", *arguments, "-o", "out.json")
        self.assertEqual(self.rows("out.json"), self.rows_of_any_file(*arguments))
        return parse_strictly((self.folder / "out.json").read_bytes())

    def rank(self, name, ts, **members):
        return self.write(name, {**members, "traceEvents": [interval(name, ts, 5)]})

    def test_clashing_pids_are_renumbered_and_processes_named_after_their_file(self):
        self.write("a.json", [interval("a", 1, 5), interval("b", 1, 5, pid="GPU")])
        self.write("b.json", [interval("c", 1, 5, pid=1.0), interval("d", 1, 5, pid="GPU"),
                              interval("e", 1, 5, pid=40), interval("f", 1, 5, pid="")])
        self.assertEqual([(r["pid"], r["process"]) for r in self.rows("a.json", "b.json")], [
            (1, "Process 1 · a.json"), ("GPU", "GPU · a.json"), (41, "Process 1 · b.json"),
            (42, "GPU · b.json"), (40, "Process 40 · b.json"), ("", "b.json")])
        self.save("a.json", "b.json")

    def test_files_of_one_name_are_told_apart(self):
        for folder in ("x/run1", "x/run2"):
            (self.folder / folder).mkdir(parents=True)
            self.rank(f"{folder}/t.json", 1)
        rows = self.rows("x/run1/t.json", "x/run2/t.json", "x/run2/t.json")
        self.assertEqual([row["process"].split(" · ")[1] for row in rows],
                         ["run1/t.json", "run2/t.json", "run2/t.json #3"])

    def test_metadata_of_an_empty_process_does_not_rename_another(self):
        self.write("a.json", [interval("a", 1, 5, pid=2)])
        self.write("b.json", [interval("b", 1, 5), {"ph": "M", "name": "thread_name", "pid": 2,
                                                    "tid": 1, "args": {"name": "idle"}}])
        self.save("a.json", "b.json")

    def test_origins_align_and_the_earliest_is_saved(self):
        files = (self.rank("late.json", 1, baseTimeNanoseconds=1_750_000_000_000_007_001),
                 self.rank("early.json", 1, baseTimeNanoseconds=1_750_000_000_000_000_000))
        self.assertEqual(self.starts(*files), [8001, 1000])
        self.assertEqual(self.save(*files)["baseTimeNanoseconds"], 1_750_000_000_000_000_000)
        self.assertEqual(self.cli("convert", *files, "-o", "-").stderr, "")

    def test_clang_and_pytorch_origins_mix(self):
        self.assertEqual(self.starts(self.rank("a.json", 1, beginningOfTime=1_000_002),
                                     self.rank("b.json", 1, baseTimeNanoseconds=10**9)),
                         [3000, 1000])

    def test_times_stand_unless_every_file_has_an_origin(self):
        files = (self.rank("a.json", 1, beginningOfTime=5),
                 self.rank("b.json", 2, beginningOfTime=9), self.rank("c.json", 30))
        self.assertEqual(self.starts(*files), [1000, 2000, 30_000])

    def test_starts_and_offsets(self):
        files = (self.rank("a.json", 10, beginningOfTime=5),
                 self.write("b.json", {"beginningOfTime": 9, "traceEvents": [
                     {"ph": "O", "ts": 0}, interval("b", 500, 1)]}))
        self.assertEqual(self.starts(*files, "--align-start"), [10_000, 10_000])
        self.assertEqual(self.starts(*files, "--offset", "-1ms"), [10_000, -500_000])
        self.assertEqual(self.starts(*files, "--align-start", "--offset=3us"), [10_000, 13_000])

    def test_wrong_offsets(self):
        files = self.rank("a.json", 1), self.rank("b.json", 1)
        for options, status, words in ((["--offset=1us"] * 2, 2, "once for each file"),
                                       (["--offset=soon"], 2, "is not a time"),
                                       (["--offset=5cycles"], 1, "counts cycles"),
                                       ([f"--offset={2**63 - 1}"], 1, "do not fit")):
            self.assertIn(words, self.cli("stats", *files, *options, status=status).stderr)

    def test_a_file_that_is_no_trace_is_named(self):
        done = self.cli("stats", self.rank("a.json", 1), self.write("package.json", {"a": 1}),
                        status=1)
        self.assertIn("package.json: ", done.stderr)

    def test_cycles_need_a_clock_beside_time(self):
        idle = {"ph": "M", "name": "thread_name", "pid": 1, "tid": 9, "args": {"name": "idle"}}
        files = (self.write("tile.json", [TILE, idle, interval("a", 1000, 1)]),
                 self.write("host.json", [idle, interval("b", 1, 5)]))
        self.assertIn("--clock", self.cli("list", *files, status=1).stderr)
        self.assertEqual(self.starts(*files, "--clock", "1.8GHz"), [556, 1000])
        self.assertEqual(self.save(*files, "--clock", "1.8GHz")["spanlane"],
                         {"version": 2, "unit": "us", "decimals": 9})
        self.assertEqual(json.loads(self.cli("stats", "--json", "out.json").stdout)["threads"], 3)

    def test_unfinished_intervals_end_with_their_own_file(self):
        self.write("crashed.json", [interval("open", 0, -1), interval("last", 500, 5)])
        self.write("late.json", [interval("late", 90000, 5), interval("open", 1, -1)])
        self.assertEqual(self.save("crashed.json", "late.json")["spanlane"]["version"], 2)
        self.cli("convert", "out.json", "--to=9us", "-o", "range.json")
        self.cli("convert", "late.json", "range.json", "--offset=1ms", "-o", "again.json")
        for name in "out.json", "range.json", "again.json":
            self.assertEqual({row["duration"] for row in self.rows(name) if row["unfinished"]},
                             {505_000, 90_004_000})

    def test_viztracer_aligns_as_pytorch_does(self):
        files = (self.rank("gpu.json", 100, baseTimeNanoseconds=7_001_000),
                 self.rank("py.json", 2, viztracer_metadata={"baseTimeNanoseconds": 7_000_000}))
        self.assertEqual(self.starts(*files), [101_000, 2000])
        saved = self.save(*files, "--offset=1us")
        self.assertEqual(saved["viztracer_metadata"], {"baseTimeNanoseconds": 6_999_000})

    def test_the_clock_offset_moves_with_its_file(self):
        files = (self.rank("a.json", 0),
                 self.rank("b.json", 0, metadata={"clock-offset-since-epoch": "5000", "x": 1}))
        self.assertEqual(self.save(*files, "--offset=2ms")["metadata"],
                         {"clock-offset-since-epoch": "3000", "x": 1})
        self.write("c.csv", "Process,Metric,TimestampRaw,Value\nGPU,Load,5001,7\n")
        self.cli("merge", "c.csv", "out.json", "merged.json")
        self.assertEqual([row["start"] for row in self.rows("merged.json") if "value" in row],
                         [2_001_000])

    def test_stack_frames_stay_with_their_file(self):
        for name in "ab":
            self.write(f"{name}.json", {
                "samples": [{"ts": 1, "pid": 1, "sf": "2"}],
                "traceEvents": [interval(name, 1, 5, sf=2, esf=1)],
                "stackFrames": {"1": {"name": f"main_{name}"},
                                "2": {"name": f"leaf_{name}", "parent": "1"}}})
        saved = self.save("a.json", "b.json", "--offset=9us")
        frames = saved["stackFrames"]
        events = [event for event in saved["traceEvents"] if event["ph"] == "X"]
        for name, event, sample in zip("ab", events, saved["samples"], strict=True):
            leaf = frames[str(event["sf"])]
            self.assertEqual([leaf["name"], frames[leaf["parent"]]["name"],
                              frames[str(event["esf"])]["name"], frames[str(sample["sf"])]["name"]],
                             [f"leaf_{name}", f"main_{name}", f"main_{name}", f"leaf_{name}"])
            self.assertEqual((sample["ts"], sample["pid"]), (event["ts"], event["pid"]))

    def test_clang_headers_stay_on_their_thread(self):
        header = {"name": "Source", "cat": "Source", "id": 0, "pid": 1, "tid": 1}
        self.write("a.json", [interval("Frontend", 0, 9), {**header, "ph": "b", "ts": 1},
                              {**header, "ph": "e", "ts": 4}])
        self.save("a.json", "a.json")
        self.assertEqual([row["depth"] for row in self.rows("out.json")], [0, 1, 0, 1])

    def test_links_stay_within_their_file(self):
        self.write("a.json", [interval("out", 1, 1, bind_id=5, flow_out=True)])
        self.write("b.json", [interval("in", 9, 1, bind_id=5, flow_in=True)])
        self.save("a.json", "b.json")
        self.assertEqual([row["kind"] for row in self.rows("out.json")], ["interval"] * 2)

    def test_what_is_shown_is_what_is_saved(self):
        bases = [{}, {"unit": "ns"}, {"unit": "ms"}, {"unit": "cycles", "clock_hz": 7_000_000}]
        for seed in range(40):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                files = [self.write(f"{i}.json", {"spanlane": {"version": 1, **rng.choice(bases)},
                                                  "traceEvents": random_events(rng)})
                         for i in range(3)]
                self.save(*files, *rng.choice([[], ["--offset=-7ns", "--offset=20us"]]))


if __name__ == "__main__":
    support.main()
