"""clang's crossing scopes, and symbols that expand without end."""

import json
import random
import resource

from compiles import compile_trace, scope
from support import CliTest, main


def header(name, start, end):
    pair = {"pid": 1, "tid": 1, "cat": "Source", "name": "Source", "id": 0}
    return [{**pair, "ph": "b", "ts": start, "args": {"detail": name}},
            {**pair, "ph": "e", "ts": end}]


def doubling_type(levels):
    """Each level is a pair of the one before."""
    digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    numbers = [(digits[n // 36] if n >= 36 else "") + digits[n % 36] for n in range(levels)]
    return "1PI" + "S_I" * levels + "iiE" + "".join(f"S{number}_E" for number in numbers)


class Clang(CliTest):
    def analyze(self, *arguments, **options):
        return json.loads(self.cli("analyze", "--json", *arguments, **options).stdout)

    def test_each_moment_is_self_time_of_the_scope_that_began_last(self):
        for seed in range(20):
            rng = random.Random(seed)
            starts = sorted(rng.sample(range(1, 90), 12))
            spans = [(start, rng.randrange(start, 100)) for start in starts]
            events = []
            for i, (start, end) in enumerate(spans):
                events += (header(f"{i}.h", start, end) if i % 2
                           else [scope(f"parse{i}", start, end - start)])
            self.write("t.json", compile_trace(100, *events))
            for first, last in (0, 100), (rng.randrange(50), rng.randrange(51, 100)):
                owners = [max((i for i, (start, end) in enumerate(spans) if start <= moment < end),
                              default=None) for moment in range(first, last)]
                options = "t.json", f"--from={first}us", f"--to={last}us"
                report = self.analyze(*options)
                found = {row["name"]: row["self"]
                         for row in report["event_types"] + report["headers"]}
                for i in range(len(spans)):
                    self.assertEqual(found.get(f"{i}.h" if i % 2 else f"parse{i}", 0),
                                     1000 * owners.count(i))
                names = json.loads(self.cli("stats", "--json", *options).stdout)["names"]
                self.assertEqual(sum(row["self"] for row in names), 1000 * (last - first))

    def test_include_chains_nest_headers_among_themselves(self):
        self.write("t.json", compile_trace(
            100, *header("inner.h", 20, 90), *header("outer.h", 10, 95),
            scope("ParseClass", 15, 83)))
        self.assertEqual({row["name"]: row["chains"][0]["through"]
                          for row in self.analyze("t.json")["headers"]},
                         {"outer.h": [], "inner.h": ["outer.h"]})

    def test_a_symbol_that_expands_without_end_stays_mangled(self):
        def limit_time():
            resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

        symbols = ["_Z1f" + doubling_type(60), "_Z1fDp" + doubling_type(60)]
        self.write("t.json", compile_trace(100, *(
            scope("OptFunction", 10 * i, 9 - i, symbol)
            for i, symbol in enumerate([*symbols, "_Z1f" + doubling_type(1), "_Z1gIJicEEvDpT_"]))))
        self.assertEqual(
            [row["name"] for row in self.analyze("t.json", preexec_fn=limit_time)["functions"]],
            [*symbols, "f(P<P<int, int>, P<int, int> >)", "void g<int, char>(int, char)"])


if __name__ == "__main__":
    main()
