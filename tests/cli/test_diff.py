import json
import random
import shutil

from compiles import compile_trace, scope
from support import CliTest, main

NOTHING = {"count": 0, "total": 0, "self": 0}


class Diff(CliTest):
    def diff(self, *arguments):
        return json.loads(self.cli("diff", "--json", *arguments).stdout)

    def sums(self, name):
        sums = {}
        for row in self.rows(name):
            one = sums.setdefault(row["name"], dict(NOTHING))
            one.update(count=one["count"] + 1, total=one["total"] + row["duration"],
                       self=one["self"] + row["self"])
        return sums

    def test_random_traces_match_their_listings(self):
        for seed in range(15):
            dice = random.Random(seed)
            before, after = (self.sums(self.write(name, [
                scope(dice.choice("abcdefghijkl"), dice.randrange(200), dice.randrange(40))
                for _ in range(20)])) for name in ("a.json", "b.json"))
            rows = [{"name": name, "kind": "event", "before": before.get(name, NOTHING),
                     "after": after.get(name, NOTHING)} for name in sorted({*before, *after})]
            rows.sort(key=lambda row: -abs(row["after"]["self"] - row["before"]["self"]))
            self.assertEqual(self.diff("a.json", "b.json")["names"], rows)

    def test_the_limit_is_exact(self):
        self.write("a.json", [scope("a", 500, 1000)])
        self.write("b.json", [scope("a", 0, 1025)])
        self.assertEqual(self.cli("diff", "a.json", "b.json", "--fail-above", "2.5").stderr, "")
        self.cli("diff", "b.json", "a.json", "--fail-above", "0")
        done = self.cli("diff", "a.json", "b.json", "--json", "--fail-above", "2.499%", status=3)
        self.assertIn("+2.5%", done.stderr)
        self.assertEqual(json.loads(done.stdout)["after_length"], 1025000)
        for limit in "", "five", "2,5", "-1", "nan":
            self.cli("diff", "a.json", "b.json", "--fail-above", limit, status=2)

    def write_build(self, folder, **compiles):
        (self.folder / folder).mkdir()
        for name, content in compiles.items():
            self.write(f"{folder}/{name}.json",
                       compile_trace(content) if isinstance(content, int) else content)
        return folder

    def gate(self, before, after, status):
        done = self.cli("diff", before, after, "--json", "--fail-above=5", status=status)
        report = json.loads(done.stdout)
        self.assertEqual(report["verdict"], {0: "passed", 1: "unknown", 3: "failed"}[status])
        return report, done.stderr

    def test_a_missing_file_hides_no_slowdown(self):
        before = self.write_build("before", a=100, b=400)
        report, said = self.gate(before, self.write_build("missing", a=300), 3)
        self.assertRegex(said, r"before: 1 file is on this side only: b.json\n.*\+200.0%")
        self.assertEqual((report["only_before"], report["only_after"]), (["b.json"], []))
        self.assertEqual(report["after_shared_length"], 300_000)
        self.assertIn("b.json", self.gate(before, self.write_build("fewer", a=100), 0)[1])
        more = self.write_build("more", a=100, b=400, c=50)
        self.assertIn("c.json", self.gate(before, more, 3)[1])

    def pack(self, folder, kind, with_folder):
        root, base = (self.folder, folder) if with_folder else (self.folder / folder, None)
        return shutil.make_archive(self.folder / folder, kind, root, base)

    def test_a_packed_build_is_judged_as_its_folder(self):
        before = self.write_build("before", a=100, b=400)
        missing = self.write_build("missing", a=300)
        for kind, with_folder in ("zip", False), ("zip", True), ("gztar", False), ("gztar", True):
            packed = self.pack(before, kind, with_folder)
            report, said = self.gate(packed, self.pack(missing, kind, with_folder), 3)
            self.assertRegex(said, r"1 file is on this side only: \S*b.json\n.*\+200.0%")
            self.assertEqual(report["before_shared_length"], 100_000)
            self.assertEqual(self.gate(before, packed, 0)[1], "")

    def test_a_packed_build_is_analyzed_as_its_folder(self):
        build = self.write_build("build", a=100, b=400, c=json.dumps([scope("other", 0, 9999)]))
        folder, packed = (json.loads(self.cli("analyze", "--json", path).stdout)
                          for path in (build, self.pack(build, "zip", False)))
        for key in "files", "events", "bytes", "compile_time", "slowest_files", "event_types":
            self.assertEqual(packed[key], folder[key], key)
        self.assertRegex(self.cli("analyze", "build.zip").stdout,
                         r"(?s)\Abuild.zip\n.*Slowest files.*b.json.*a.json")
        chosen = json.loads(self.cli("analyze", "--json", "build.zip", "--lanes=a.json").stdout)
        self.assertEqual((chosen["files"], chosen["compile_time"]), (1, 100_000))

    def test_builds_with_no_file_in_common(self):
        before = self.write_build("before", a=100, b=400)
        self.assertIn("cannot judge", self.gate(before, self.write_build("other", c=300), 1)[1])
        self.gate(before, self.write_build("renamed", c=100, d=400), 0)
        (self.folder / "deep").mkdir()
        self.write_build("deep/below", a=300)
        self.gate(before, "deep", 3)

    def test_a_run_that_lost_events_is_not_judged(self):
        before = self.write_build("before", a=100, b=400)
        text = json.dumps(compile_trace(400, scope("Source", 0, 3, "a.h")))
        for number, length in enumerate([0, 5, text.index("},") + 2, len(text) - 30]):
            after = self.write_build(f"cut{number}", a=100, b=text[:length])
            self.assertIn(f"{after}/b.json: events were lost", self.gate(before, after, 1)[1])
            self.gate(after, before, 1)
        sound = json.dumps(scope("a", 0, 5))
        self.write("whole.json", f"[{sound}]")
        for rest, status in ((',{"ph":"X","ts":5,"du', 1), (',{"ph":"X","dur":5}]', 1), (",,]", 0),
                             ("] done", 0), (',{"ph":"i","ts":1,"args":{"a":}}]', 0)):
            self.write("t.json", f"[{sound}{rest}")
            self.assertIn("t.json:", self.gate("whole.json", "t.json", status)[1])
        self.cli("diff", before, "cut0")

    def test_compiles_are_compared_by_template_and_header(self):
        (self.folder / "after").mkdir()
        self.write("before.json", compile_trace(100, scope("Source", 0, 30, "a.h")))
        for name in "one", "two":
            self.write(f"after/{name}.json", compile_trace(
                100, scope("Source", 0, 60, "a.h"), scope("InstantiateClass", 5, 40, "T<1>")))
        report = self.diff("before.json", "after")
        self.assertEqual([(row["kind"], row["name"], row["before"]["self"], row["after"]["self"])
                          for row in report["names"]],
                         [("template", "T<1>", 0, 80000), ("header", "a.h", 30000, 40000)])
        self.assertEqual((report["before_length"], report["after_length"]), (100000, 200000))
        self.assertRegex(self.cli("diff", "before.json", "after").stdout, r"\+80 µs .* T<1>")

    def test_a_cost_spread_over_callees_leads_by_total_time(self):
        self.write("before.json", compile_trace(100))
        self.write("after.json", compile_trace(
            100, scope("InstantiateClass", 0, 60, "Cause"), scope("Source", 70, 25, "noise.h"),
            *(scope("InstantiateClass", 20 * n, 19, f"Part<{n}>") for n in range(3))))
        self.assertRegex(self.cli("diff", "before.json", "after.json", "--top", 1).stdout,
                         r"(?s)\+25 µs [^\n]* noise.h\n\nBy total time\n.*?\+60 µs [^\n]* Cause\n")

    def test_unlike_things_are_refused(self):
        (self.folder / "build").mkdir()
        self.write("build/a.json", compile_trace(5))
        self.write("time.json", [scope("a", 0, 5)])
        self.write("cycles.json", [scope("a", 0, 5), {
            "ph": "M", "name": "process_name", "args": {"name": "core_trace for tile0,2"}}])
        self.assertIn("clang", self.cli("diff", "time.json", "build", status=1).stderr)
        self.assertIn("clock", self.cli("diff", "time.json", "cycles.json", status=1).stderr)
        self.cli("diff", "time.json", "missing.json", status=1)
        self.cli("diff", "time.json", status=2)


if __name__ == "__main__":
    main()
