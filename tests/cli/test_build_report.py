"""What `analyze` tells a C++ developer to fix."""

import json
import random

from compiles import compile_trace, headers, scope
from support import CliTest, main

REGEX = "/usr/bin/../include/c++/12/regex"
VECTOR = "/usr/include/c++/12/vector"


def random_tree(dice, graph, names, seen):
    """Yields what a preprocessor reads: each guarded header once."""
    for name in names:
        if name not in seen:
            seen[name] = dice.randint(5, 50)
            yield [name, seen[name], *random_tree(dice, graph, graph[name], seen)]


def list_edges(tree, includer=""):
    return [edge for name, _, *inner in tree
            for edge in [(includer, name), *list_edges(inner, name)]]


def reach(edges):
    found = {""}
    while more := {to for start, to in edges if start in found} - found:
        found |= more
    return found


class Report(CliTest):
    def report(self, *arguments):
        return json.loads(self.cli("analyze", "--json", *arguments).stdout)

    def cuts(self):
        return [(row["includer"], row["header"], row["self"] // 1000, row["saving"] // 1000,
                 row["files"]) for row in self.report(".")["includes"]]

    def test_library_headers_count_once_for_the_include_that_brings_them(self):
        for name in "abc":
            self.write(f"{name}.json", compile_trace(900, *headers(
                1, ["/p/common.h", 10, [REGEX, 100, [VECTOR, 300]]])))
        self.assertEqual(self.cuts(), [("/p/common.h", REGEX, 1200, 1200, 3),
                                       ("", "/p/common.h", 30, 1230, 3)])
        self.assertIn("common.h includes regex: 1.2 ms in 3 files", self.report(".")["findings"][0])

    def test_savings_match_brute_force(self):
        for seed in range(25):
            dice = random.Random(seed)
            names = [f"/p/{i}.h" for i in range(9)]
            graph = {name: dice.sample(names, dice.randint(0, 3)) for name in names}
            times = [{} for _ in range(4)]
            trees = [list(random_tree(dice, graph, dice.sample(names, 3), own)) for own in times]
            known = {edge for tree in trees for edge in list_edges(tree) if edge[0]}
            savings = {}
            for i, (tree, own) in enumerate(zip(trees, times)):
                self.write(f"{i}.json", compile_trace(900, *headers(1, *tree)))
                edges = known | set(list_edges(tree))
                for edge in list_edges(tree):
                    lost = reach(edges) - reach(edges - {edge})
                    savings[edge] = savings.get(edge, 0) + sum(own.get(name, 0) for name in lost)
            cuts = self.cuts()
            self.assertEqual({cut[:2]: cut[3] for cut in cuts}, savings, seed)
            self.assertEqual(sum(cut[2] for cut in cuts), sum(sum(own.values()) for own in times))

    def test_the_texts_show_includes_that_no_trace_does(self):
        common, log, source = (str(self.folder / name) for name in ("common.h", "log.h", "a.cc"))
        self.write("a.json", compile_trace(900, scope("OptModule", 800, 9, source), *headers(
            1, [common, 10, [REGEX, 400]], [log, 10])))
        for name, text, saving in [
                (log, "/*\n#include <regex>\n*/\n// #include <regex>\n", 400),
                (source, '#include "common.h"\n#include <regex>\n', 0),
                (source, "", 400),
                (log, "#ifndef LOG_H\r\n#define LOG_H\r\n# include <regex>\r\n#endif\r\n", 0)]:
            self.write(name, text)
            self.assertEqual(self.cuts()[0], (common, REGEX, 400, saving, 1), text)
        self.assertIn("So does log.h", self.report(".")["findings"][0])

    def test_cut_traces_and_precompiled_headers_have_nothing_to_cut(self):
        text = json.dumps(compile_trace(900, *headers(1, [REGEX, 100, [VECTOR, 300]])))
        self.write("cmake_pch.hxx.json", text)
        self.write("cut.json", text[:text.index(REGEX)])
        self.write("a.json", compile_trace(900, *headers(1, ["/my_deps/a.h", 10, [REGEX, 90]])))
        self.assertEqual([cut[:2] for cut in self.cuts()],
                         [("/my_deps/a.h", REGEX), ("", "/my_deps/a.h")])

    def test_a_header_has_one_row_and_a_telling_label(self):
        for i, (api, util) in enumerate([("/p/net/api.h", "/p/net/../util.h"),
                                         ("/p/gfx/api.h", "\\p\\.\\util.h"),
                                         ("/p/gfx//api.h", "/p/util.h")]):
            self.write(f"{i}.json", compile_trace(900, *headers(1, [api, 10, [util, 100]])))
        self.assertEqual([(row["name"], row["count"]) for row in self.report(".")["headers"]],
                         [("/p/util.h", 3), ("/p/gfx/api.h", 2), ("/p/net/api.h", 1)])
        self.assertRegex(self.cli("analyze", ".").stdout,
                         r"2× included through gfx/api.h\s+1× included through net/api.h")

    def test_roots_hold_what_they_cause(self):
        self.write("a.json", compile_trace(
            900, scope("InstantiateFunction", 0, 500, "parse<char>"),
            scope("Pass", 5, 490), scope("InstantiateClass", 10, 400, "Node<1>"),
            scope("InstantiateClass", 20, 300, "Node<0>"),
            scope("InstantiateClass", 600, 9, "B<1>"),
            *(scope("ParseTemplate", 700 + 10 * i, 5, "<unknown>") for i in range(5))))
        roots = self.report("a.json")["root_instantiations"]
        self.assertEqual([(row["name"], row.get("causes")) for row in roots], [
            ("parse<char>", [{"self": 400000, "count": 2, "name": "Node<$>"}]), ("B<1>", None)])
        text = self.cli("analyze", "a.json").stdout
        self.assertNotIn("<unknown>", text.split("Most frequent")[1].split("\n\n")[0])

    def test_the_outermost_pass_manager_counts_for_its_function(self):
        manager = "PassManager<llvm::Function>"
        self.write("a.json", compile_trace(
            900, scope(manager, 0, 100), scope("LICMPass", 1, 9, "<unnamed loop>"),
            scope(manager, 20, 70), scope("GVNPass", 30, 9, "_Z1fv"),
            scope("PassManager<Function>", 200, 50, "_Z1fv"), scope("OptFunction", 300, 7, "_Z1fv"),
            scope(manager, 400, 30)))
        self.assertEqual([(row["name"], row["count"], row["total"])
                          for row in self.report("a.json")["functions"]], [("f()", 3, 157000)])

    def test_long_and_unreadable_symbols_have_families(self):
        symbols = ["_Z4gemmI" + "N2ns4TileE" * 300 + "Evv", "_Z4gemmIDF16_Evv",
                   "_ZN2ns4scanI??1Evv", "_ZN2ns4scanI??2Evv",
                   "??$get@H@std@@YAXXZ", "??$get@D@std@@YAXXZ"]
        self.write("a.json", compile_trace(900, *(
            scope("OptFunction", 10 * i, 5, symbol) for i, symbol in enumerate(symbols))))
        self.assertEqual({row["name"]: row["count"]
                          for row in self.report("a.json")["function_families"]},
                         {"void gemm<$>()": 2, "ns::scan<$>…": 2, "??$get<$>…": 2})

    def test_the_linker_is_named_and_not_counted(self):
        self.write("a.json", compile_trace(900))
        total = {**scope("Total Link", 0, 50), "args": {"count": 1, "avg ms": 0}}
        self.write("app.json", {"traceEvents": [scope("Link", 0, 50), total]})
        self.assertIn("app.json: left out", self.cli("analyze", ".").stderr)
        self.assertEqual(self.report(".")["compile_time"], 900000)


if __name__ == "__main__":
    main()
