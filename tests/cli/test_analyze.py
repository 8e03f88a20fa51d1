import gzip
import json
import os
import random
import re
import unicodedata
from collections import Counter

from compiles import compile_trace, scope
from support import CliTest, main

TEMPLATES = ["InstantiateClass", "InstantiateFunction", "InstantiateVariable", "ParseTemplate"]
SYMBOLS = {"_Z1fv": "f()", "f()": "f()", "_Z1gIiEvv": "void g<int>()", "f": "f"}
LENGTH = 400


def random_scopes(dice, start, end, chain=(), functions=("OptFunction", "CodeGen Function")):
    """Yields each scope with the microseconds that are its own, and the headers around it."""
    while (start := start + dice.randint(1, 9)) < end - 2:
        stop = dice.randint(start + 1, min(end - 1, start + 150))
        name = dice.choice(TEMPLATES + ["Source"] * 4 + [*functions, "Pass"])
        details = [f"{a}<{b}>" for a in "AB" for b in range(3)] if name in TEMPLATES \
            else ["a.h", "b.h", "c.h"] if name == "Source" else list(SYMBOLS)
        event = scope(name, start, stop - start, dice.choice(details))
        inner = list(random_scopes(
            dice, start, stop, chain + (event["args"]["detail"],) * (name == "Source"),
            functions[1:] if name == "OptFunction" else functions))
        yield from inner
        yield event, ticks(event).difference(*(ticks(child) for child, _, _ in inner)), chain
        start = stop


def ticks(event):
    return set(range(event["ts"], event["ts"] + event["dur"]))


def table(scopes, names, rename, window):
    rows = {}
    for event, own, _ in scopes:
        if event["name"] in names and ticks(event) & window:
            name = rename(event["args"]["detail"])
            row = rows.setdefault(name, {"name": name, "count": 0, "total": 0, "self": 0})
            row["count"] += 1
            row["total"] += 1000 * len(ticks(event) & window)
            row["self"] += 1000 * len(own & window)
    return sorted(rows.values(), key=lambda row: (-row["total"], row["name"]))


def columns(line):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line)


class Analyze(CliTest):
    def report(self, *arguments, **options):
        return json.loads(self.cli("analyze", "--json", *arguments, **options).stdout)


class Builds(Analyze):
    def check_tables(self, report, files, window):
        scopes = sum(files, [])
        for key, names, rename in [
                ("templates", TEMPLATES, str),
                ("template_families", TEMPLATES, lambda name: name[0] + "<$>"),
                ("headers", ["Source"], str),
                ("functions", ["OptFunction", "CodeGen Function"], SYMBOLS.get)]:
            self.assertEqual([{k: row[k] for k in ("name", "count", "total", "self")}
                              for row in report[key]], table(scopes, names, rename, window), key)
        in_templates = [[ticks(event) & window for event, _, _ in file
                         if event["name"] in TEMPLATES] for file in files]
        self.assertEqual(report["template_time"],
                         1000 * sum(len(set().union(*file)) for file in in_templates))
        durations = sorted((1000 * len(one) for one in sum(in_templates, []) if one), reverse=True)
        self.assertEqual(report["template_count"], len(durations))
        self.assertEqual([one["duration"] for one in report["slowest_instantiations"]], durations)

    def test_random_builds_match_brute_force(self):
        for seed in range(12):
            dice = random.Random(seed)
            files = [list(random_scopes(dice, 0, LENGTH)) for _ in range(dice.randint(1, 9))]
            for i, file in enumerate(files):
                (self.folder / f"{seed}/{i % 3}").mkdir(parents=True, exist_ok=True)
                self.write(f"{seed}/{i % 3}/{i}.json", compile_trace(LENGTH, *(s[0] for s in file)))
            report = self.report(seed)
            self.assertEqual((report["files"], report["compile_time"]),
                             (len(files), len(files) * LENGTH * 1000))
            self.assertEqual(sum(row["self"] for row in report["event_types"]),
                             report["compile_time"])
            self.check_tables(report, files, set(range(LENGTH)))
            for header in report["headers"]:
                chains = Counter(chain for event, _, chain in sum(files, [])
                                 if event["args"]["detail"] == header["name"])
                self.assertEqual([chain["count"] for chain in header["chains"]],
                                 [count for _, count in chains.most_common(5)])
                for chain in header["chains"]:
                    self.assertEqual(chain["count"], chains[tuple(chain["through"])])
            self.assertEqual(report, self.report(seed, env={"SPANLANE_THREADS": "7"}))
            self.check_tables(self.report(f"{seed}/0/0.json", "--from=90us", "--to=250us"),
                              files[:1], set(range(90, 250)))

    def test_phases_and_slowest_files(self):
        self.write("a.json", compile_trace(100, scope("Frontend", 0, 30), scope("Frontend", 30, 5),
                                           scope("Backend", 40, 50)))
        self.write("b.json", compile_trace(200, scope("Frontend", 0, 190)))
        report = self.report("a.json", "b.json", ".", "--top", 1)
        self.assertEqual([report[key] for key in ("files", "frontend_time", "backend_time")],
                         [2, 225000, 50000])
        self.assertEqual([file["name"] for file in report["slowest_files"]], ["b.json"])
        self.assertEqual([lane["busy"] for lane in report["lanes"]], [200000, 100000])

    def test_other_files_are_passed_over_in_silence(self):
        self.write("a.json.gz", gzip.compress(json.dumps(compile_trace(7)).encode()))
        self.write("compile_commands.json", [{"file": "a.cc", "command": "clang++ a.cc"}])
        self.write("chemistry.json", {"ph": 7})
        self.write("ninja.json", [scope("link", 0, 5)])
        self.write("a.o", b"\x7fELF")
        os.mkfifo(self.folder / "pipe.json")
        (self.folder / "loop").symlink_to(".")
        done = self.cli("analyze", "--json", ".")
        report = json.loads(done.stdout)
        self.assertEqual((done.stderr, report["files"], report["other_files"]), ("", 1, 3))

    def test_damaged_files_are_named_and_the_rest_is_read(self):
        whole = json.dumps(compile_trace(90, scope("Source", 0, 50, "a.h")))
        self.write("whole.json", whole)
        self.write("cut.json", whole[:whole.index("ExecuteCompiler")])
        self.write("begun.json", whole[:6])
        self.write("empty.json", "")
        done = self.cli("analyze", "--json", ".")
        self.assertEqual(set(re.findall(r"(\w+)\.json:", done.stderr)), {"cut", "begun", "empty"})
        report = json.loads(done.stdout)
        self.assertEqual((report["compile_time"], report["headers"][0]["count"]), (140000, 2))

    def test_refusals(self):
        self.assertIn("-ftime-trace", self.cli("analyze", ".", status=1).stderr)
        self.assertIn("no such file", self.cli("analyze", "missing", status=1).stderr)
        self.cli("analyze", status=2)
        self.cli("analyze", ".", "--top=-1", status=2)
        self.cli("analyze", ".", "--from=1us", status=2)

    def test_shortened_names_fit_and_stay_distinct(self):
        filler = "std::vector<型>, " * 30
        names = [f"T<{filler}{a}, {filler}{b}, {filler}>" for a in "xyz" for b in ("one", "two")]
        names += [f"U<{filler}{word}, {filler}>" for word in ("int", "long")] + ["\x1b[2J"]
        self.write("t.json", compile_trace(100, *(
            scope("InstantiateClass", 10 * i, 5, name) for i, name in enumerate(names))))
        for width in (60, 80, 133):
            text = self.cli("analyze", "t.json", env={"COLUMNS": str(width)}).stdout
            rows = text.split("Most frequent inst")[1].split("\n\n")[0].split("Name\n")[1]
            rows = rows.split("\n")
            self.assertEqual(len(set(rows)), len(names))
            self.assertLessEqual(max(map(columns, text.split("\n"))), width)
            self.assertIn("long", text)
            self.assertNotIn("\x1b", text)
        self.assertCountEqual([row["name"] for row in self.report("t.json")["templates"]], names)


class Accelerators(Analyze):
    def write_tile(self, starts, ends, stalls, markers=("INSTR_EVENT_0", "INSTR_EVENT_1")):
        events = [{"ph": "M", "name": "process_name", "args": {"name": "core_trace for tile2,1"}}]
        for tid, (name, pairs) in enumerate([
                (markers[0], [(t, t + 1) for t in starts]),
                (markers[1], [(t, t + 1) for t in ends]),
                ("LOCK_STALL", stalls), ("MEMORY_STALL", [])]):
            events.append({"ph": "M", "name": "thread_name", "tid": tid, "args": {"name": name}})
            events += [{"ph": phase, "name": name, "tid": tid, "ts": time}
                       for pair in pairs for phase, time in zip("BE", pair)]
        return self.write("tile.json", events)

    def test_calls_ignore_extra_markers(self):
        for markers in ("INSTR_EVENT_0", "INSTR_EVENT_1"), ("Event0", "Event1"):
            self.write_tile([10, 12, 50, 80, 200], [5, 30, 35, 61, 120], [(25, 55)], markers)
            (kernel,) = self.report("tile.json")["kernels"]
            self.assertEqual([kernel[key] for key in ("count", "first", "min", "mean", "max")],
                             [3, 20, 11, 24, 40])
            signals = {signal["name"]: signal for signal in kernel["signals"]}
            self.assertEqual((signals["LOCK_STALL"]["time"], signals["MEMORY_STALL"]["time"]),
                             (10, 0))
            self.assertAlmostEqual(signals["LOCK_STALL"]["share"], 10 / 71, 5)
        self.assertEqual(self.report("tile.json", "--from=11")["kernels"][0]["first"], 11)
        self.assertEqual(self.report("tile.json", "--clock=500MHz")["kernels"][0]["first"], 40)

    def test_a_tile_without_calls_says_so(self):
        self.write_tile([10], [], [(0, 5)])
        self.assertEqual(self.report("tile.json")["kernels"], [])
        self.assertIn("There are no kernel calls", self.cli("analyze", "tile.json").stdout)

    def test_copies_hide_behind_compute(self):
        self.write("t.json", [{**scope("k", start, duration), "tid": lane}
                              for lane, start, duration in [("compute", 0, 40), ("copy", 30, 20),
                                                            ("compute", 70, 30), ("other", 0, 5)]])
        report = self.report("t.json")
        self.assertEqual([(lane["thread"], lane["busy"], lane["utilization"])
                          for lane in report["lanes"]],
                         [("compute", 70000, 0.7), ("copy", 20000, 0.2), ("other", 5000, 0.05)])
        self.assertEqual([(gap["start"], gap["duration"]) for gap in report["gaps"]],
                         [(40000, 30000)])
        self.assertEqual([pair["overlap"] for pair in report["overlaps"]], [10000, 5000, 0])
        self.assertRegex(self.cli("analyze", "t.json").stdout, r"50\.0% +copy +compute")
        chosen = self.report("t.json", "--lanes", "copy|other")
        self.assertEqual((len(chosen["lanes"]), len(chosen["overlaps"]), chosen["gaps"]),
                         (2, 1, []))
        self.cli("analyze", "t.json", "--lanes", "absent", status=2)


if __name__ == "__main__":
    main()
