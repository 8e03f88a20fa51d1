"""ninja logs, alone and as the timeline of a build folder."""

import json
import random
from fractions import Fraction

from compiles import EPOCH_MS, compile_trace, headers, log_line, scope
from support import CliTest, main

MS = 10 ** 6


def schedule(dice, outputs, width):
    free = [dice.randint(0, 9)] * width
    for output in outputs:
        lane = free.index(min(free))
        start = free[lane] + dice.randint(0, 3)
        free[lane] = start + dice.choice([dice.randint(1, 40), dice.randint(200, 3000)])
        yield start, free[lane], output


class Ninja(CliTest):
    def jobs(self, name):
        return sorted((row["start"] // MS, (row["start"] + row["duration"]) // MS, row["name"])
                      for row in self.rows(name) if row.get("category") == "job")

    def report(self, *arguments):
        return json.loads(self.cli("analyze", "--json", *arguments).stdout)


class Logs(Ninja):
    def check_figures(self, jobs, n_earlier):
        report = self.report("log")
        times = sorted({time for job in jobs for time in job[:2]})
        weights = dict.fromkeys((job[2] for job in jobs), Fraction(0))
        most = 0
        for start, end in zip(times, times[1:]):
            running = [job[2] for job in jobs if job[0] <= start < job[1]]
            most = max(most, len(running))
            for name in running:
                weights[name] += Fraction((end - start) * MS, len(running))
        self.assertEqual((report["build_time"], report["earlier_builds"]),
                         ((times[-1] - times[0]) * MS, n_earlier))
        for row, (_, weight) in zip(report["jobs"], sorted(weights.items(), key=lambda x: -x[1])):
            self.assertAlmostEqual(row["weighted"], weight, delta=1)
            self.assertAlmostEqual(row["weighted"], weights[row["name"]], delta=1)
        rows = self.rows("log")
        self.assertEqual(len({row["tid"] for row in rows if row["kind"] == "interval"}), most)
        self.assertEqual(max(row.get("value", 0) for row in rows), most)

    def test_random_histories_in_any_order(self):
        for seed in range(40):
            dice = random.Random(seed)
            version, outputs = dice.choice([5, 6, 7]), [f"{i}.o" for i in range(12)]
            n_builds, epoch, lines = dice.randint(1, 4), 0, []
            for i in range(n_builds):
                chosen = dice.sample(outputs, dice.randint(1, 6)) if i else outputs
                jobs = sorted(schedule(dice, chosen, dice.randint(1, 4)), key=lambda job: job[1])
                lines += [log_line(version, epoch + dice.randint(0, 40), *job) for job in jobs]
                epoch += jobs[-1][1] + dice.randint(250, 900)
            if seed % 2:
                dice.shuffle(lines)
            self.write("log", f"# ninja log v{version}\n" + "".join(lines))
            with self.subTest(seed=seed):
                self.assertEqual(self.jobs("log"), sorted(jobs))
                self.check_figures(jobs, n_builds - 1)

    def test_restat_rules_and_copies_stay_in_their_build(self):
        self.write("log", "# ninja log v7\n" + "".join([
            log_line(7, 0, 0, 50, "a.o"), log_line(7, 0, 0, 60, "b.o"),
            log_line(7, 60_000, 0, 900, "a.o"), log_line(7, 60_000, 900, 1000, "b.o"),
            log_line(7, -9_000_000, 1000, 1010, "copied"), "1010\t1020\t0\tnever-made\tff\n",
            log_line(7, 60_000 + 4000, 1000, 5000, "generated.h")]))
        self.assertEqual([job[2] for job in self.jobs("log")],
                         ["a.o", "b.o", "copied", "generated.h", "never-made"])
        self.assertEqual(self.report("log")["earlier_builds"], 1)

    def test_a_build_that_follows_at_once_is_its_own(self):
        for seed in range(80):
            dice, epoch, lines = random.Random(seed), 0, []
            for longest in 200, 1500:
                jobs = sorted(((dice.randint(0, 9), dice.randint(60, longest), f"{name}.o")
                               for name in "abc"), key=lambda job: job[1])
                jobs.append((jobs[-1][1], jobs[-1][1] + dice.randint(20, 300), "app"))
                for start, end, output in jobs:
                    lag = dice.randint(0, (end - start) // dice.choice([3, 30]))
                    lines.append(log_line(5, epoch - lag, start, end, output))
                epoch += jobs[-1][1] + dice.randint(5, 100)
            self.write("log", "# ninja log v5\n" + "".join(lines))
            self.assertEqual(self.jobs("log"), sorted(jobs), lines)

    def test_errands_and_running_cmake_again_change_nothing(self):
        build = [log_line(5, 0, 0, 50, "a.o"), "1\t60\t0\talways\tff\n",
                 log_line(5, -9_000_000, 200, 210, "copied"), log_line(5, 0, 50, 300, "app")]
        cmake = log_line(5, 70_000, 0, 27, "build.ninja")
        for lines in (["0\t20\t0\tclean\t1\n", *build], [*build, "0\t9\t0\talways\tff\n"],
                      [cmake, *build], [build[3], cmake, build[1], build[0], build[2]]):
            self.write("log", "# ninja log v5\n" + "".join(lines))
            self.assertEqual([job[1:] for job in self.jobs("log")],
                             [(50, "a.o"), (60, "always"), (300, "app"), (210, "copied")], lines)
            self.assertEqual(self.report("log")["earlier_builds"], 0)

    def test_without_epochs_a_smaller_end_starts_a_build(self):
        self.write("log", "# ninja log v5\n0\t90\t1700000000\ta\t1\n0\t20\t1700000050\tb\t2\n"
                          "20\t30\t1700000050\tc\t3\n")
        self.assertEqual(self.jobs("log"), [(0, 20, "b"), (20, 30, "c")])
        self.assertIn("Earlier builds", self.cli("stats", "log").stdout)

    def test_outputs_of_one_command_are_one_job(self):
        self.write("log", "# ninja log v6\r\n" + "".join(
            log_line(6, 0, 3, 9, output, "gen") for output in ("t.h", "/abs/t.c", "t.c")
        ).replace("\n", "\r\n"))
        self.assertEqual([(row["name"], row["args"]) for row in self.rows("log")
                          if row["kind"] == "interval"],
                         [("t.c", {"outputs": ["t.c", "t.h", "/abs/t.c"]})])

    def test_a_damaged_line_costs_only_itself(self):
        self.write("log", "# ninja log v5\n" + log_line(5, 0, 0, 5, "a") + "9\t7\t0\tb\t1\n"
                   + log_line(5, 0, 5, 8, "c") + "8\t1")
        self.assertEqual([job[2] for job in self.jobs("log")], ["a", "c"])
        self.assertRegex(self.cli("stats", "log").stderr, r"log:3: skipped a line")
        self.assertIn("versions 5 to 7",
                      self.cli("stats", self.write("old", "# ninja log v4\n"), status=1).stderr)


class Folders(Ninja):
    def write_trace(self, name, begin_ms, duration, *scopes):
        names = [{"ph": "M", "name": f"{kind}_name", "pid": 1, "tid": 1, "args": {"name": "clang"}}
                 for kind in ("process", "thread")]
        return self.write(f"b/{name}.json", {**compile_trace(duration, *scopes, *names),
                                             "beginningOfTime": (EPOCH_MS + begin_ms) * 1000})

    def setUp(self):
        super().setUp()
        (self.folder / "b").mkdir()
        self.write("b/.ninja_log", "# ninja log v7\n" + "".join([
            log_line(7, -9000, 0, 300, "old.o"), log_line(7, -9000, 0, 310, "stale.o"),
            log_line(7, 0, 0, 400, "a.cc.o"), log_line(7, 0, 0, 500, "stale.o"),
            log_line(7, 0, 400, 800, "late.o"), log_line(7, 0, 800, 2000, "app")]))
        self.write_trace("old", -8990, 200_000)
        self.write_trace("stale", -8990, 200_000)
        self.write_trace("a.cc", 30, 300_000, *headers(10, ["/p/a.h", 90_000]))
        self.write_trace("late", 560, 300_000, scope("InstantiateClass", 5, 900, "T<1>"))

    def compiles(self, *names):
        return [(row["start"] // MS, row["depth"], row["thread"]) for row in self.rows(*names)
                if row["name"] == "ExecuteCompiler"]

    def test_traces_nest_in_their_jobs_and_earlier_ones_stay_off(self):
        self.assertEqual(self.compiles("b"), [(30, 1, "Slot 1"), (500, 1, "Slot 1")])
        self.assertEqual({row["process"] for row in self.rows("b")}, {"ninja"})
        self.assertEqual(self.rows("b"), [json.loads(line) for line in self.cli(
            "list", "b", env={"SPANLANE_THREADS": "5"}).stdout.splitlines()])

    def test_the_report_has_the_lone_link_and_every_trace(self):
        report = self.report("b")
        self.assertEqual((report["files"], report["jobs"][0]["name"], report["jobs"][0]["alone"]),
                         (4, "app", 1200 * MS))
        self.assertIn("waits for app", report["findings"][1])
        self.assertEqual([file["name"] for file in self.report("b", "--to=450ms")["slowest_files"]],
                         ["a.cc.json"])

    def test_it_saves_and_combines_and_is_not_counted_twice(self):
        def drawn(name):
            return [{key: row.get(key) for key in ("name", "start", "duration", "depth", "thread",
                                                   "category", "value")} for row in self.rows(name)]

        for name in "b/all.json", "v.spanlane":
            self.assertEqual(self.cli("convert", "b", "-o", name).stderr, "")
            self.assertEqual(drawn(name), drawn("b"))
        saved = self.report("b/all.json")
        self.assertEqual((saved["files"], saved["build_time"], saved["includes"][0]["header"]),
                         (2, 2000 * MS, "/p/a.h"))
        self.assertIn("all.json: left out", self.cli("analyze", "b").stderr)
        self.assertEqual(self.report("b")["files"], 4)
        self.cli("convert", "v.spanlane", "-o", "again.json", "--from=450ms", "--lanes=Slot 1")
        self.assertEqual(self.compiles("again.json"), [(500, 1, "Slot 1")])
        self.write("other.json", [scope("x", 0, 5)])
        self.cli("convert", "other.json", "b", "--offset=1s", "-o", "both.json")
        self.assertEqual(self.compiles("both.json"), [(1030, 1, "Slot 1"), (1500, 1, "Slot 1")])

    def test_a_damaged_trace_costs_only_itself(self):
        begun = {"ph": "b", "name": "Source", "cat": "Source", "id": 0, "pid": 1, "tid": 1, "ts": 4}
        for text in "", '{"traceEvents":[' + json.dumps(begun) + ',{"ph':
            self.write("b/a.cc.json", text)
            self.assertEqual(self.compiles("b"), [(500, 1, "Slot 1")])
            self.assertIn("b/a.cc.json: left off the timeline", self.cli("stats", "b").stderr)

    def test_a_log_without_traces_and_traces_without_a_sound_log(self):
        log = (self.folder / "b/.ninja_log").read_text()
        self.write("b/.ninja_log", "# ninja log v7\n")
        self.assertEqual(self.report("b")["files"], 4)
        (self.folder / "gcc").mkdir()
        self.write("gcc/.ninja_log", log)
        self.assertIn("-ftime-trace", self.report("gcc")["findings"][-1])


if __name__ == "__main__":
    main()
