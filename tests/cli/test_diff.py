import json
import random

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
