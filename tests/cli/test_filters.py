"""--filter and --by on every command. tests/unit/test-filter.c has the language itself."""

import json

import support


def bar(name, ts, dur, pid=1, tid=1, cat="", **args):
    return {"ph": "X", "name": name, "ts": ts, "dur": dur, "pid": pid, "tid": tid, "cat": cat,
            "args": args}


def run(gemm=20):
    return [bar("step", 0, 1000), bar("gemm", 10, gemm, stream=7, grid=[1, 2]),
            bar("gemm", 200, 40, stream=17, id=2 ** 64 - 1), bar("copy", 300, 5, stream="7"),
            bar("copy", 400, 6, tid=2, id=2 ** 64 - 2),
            {"ph": "C", "name": "heap", "ts": 1, "pid": 1, "args": {"used": 2}}]


class Filters(support.CliTest):
    def setUp(self):
        super().setUp()
        self.write("t.json", run())

    def report(self, *arguments):
        return json.loads(self.cli(*arguments, "--json").stdout)

    def names(self, *arguments):
        return [row["name"] for row in self.rows(*arguments)]

    def test_groups(self):
        groups = self.report("stats", "t.json", "--by", "args.stream,name", "--filter", "-step")
        self.assertEqual([(row["key"], row["total"]) for row in groups["groups"]],
                         [([17, "gemm"], 40000), ([7, "gemm"], 20000), ([None, "copy"], 6000),
                          (["7", "copy"], 5000)])
        self.assertEqual((groups["filter"], groups["intervals"]), ("-step", 4))
        self.assertEqual([row["key"]
                          for row in self.report("stats", "t.json", "--by", "args.id")["groups"]],
                         [[None], [2 ** 64 - 1], [2 ** 64 - 2]])
        lines = self.cli("stats", "t.json", "--by", "args.grid,file", "--csv").stdout.split("\n")
        self.assertTrue(lines[0].startswith("args.grid,file,count,total,"), lines[0])
        self.assertTrue(lines[2].startswith('"[1,2]",t.json,1,20000,'), lines[2])
        self.assertIn("“strem”", self.cli("stats", "t.json", "--by", "args.strem", status=1).stderr)
        self.assertIn("  name,stream\n       ^^^^^^",
                      self.cli("stats", "t.json", "--by", "name,stream", status=2).stderr)

    def test_list_and_convert(self):
        self.assertEqual(self.names("t.json", "--filter", "args.stream:7"), ["gemm", "copy"])
        self.assertEqual(self.names("t.json", "--filter", f"args.id={2 ** 64 - 1}"), ["gemm"])
        self.assertEqual(self.names("t.json", "--lanes", "Thread 2"), ["copy"])
        for name in ("o.json", "o.html"):
            self.cli("convert", "t.json", "--filter", "args.stream:7", "-o", name)
            self.assertEqual(self.names(name), ["gemm", "copy", "heap"])
        self.assertIn("  größe dur>\n        ^^^^\n",
                      self.cli("list", "t.json", "--filter", "größe dur>", status=2).stderr)

    def test_an_unfinished_match_keeps_its_end(self):
        self.write("u.json",
                   [{"ph": "B", "name": "outer", "ts": 0}, {"ph": "B", "name": "open", "ts": 1},
                    {"ph": "E", "name": "outer", "ts": 5},
                    {"ph": "X", "name": "opener", "ts": 50, "dur": 5}])
        self.cli("convert", "u.json", "--filter", "open", "-o", "o.json")
        self.assertEqual([row["duration"] for row in self.rows("o.json", "--filter", "open")],
                         [row["duration"] for row in self.rows("u.json", "--filter", "open")])

    def test_pictures_and_views(self):
        def draw(*arguments):
            self.cli("render", *arguments, "-o", "p.png")
            return (self.folder / "p.png").read_bytes()

        self.cli("convert", "t.json", "--filter", "args.stream:17", "-o", "v.spanlane")
        hidden = draw("t.json", "--filter", "args.stream:17")
        self.assertEqual(draw("v.spanlane"), hidden)
        self.assertEqual(len({hidden, draw("t.json"), draw("v.spanlane", "--dim"),
                              draw("t.json", "--color-by", "args.stream")}), 4)
        self.assertRegex(self.cli("render", "t.json", "--filter", "gemm", "--color-by",
                                  "args.stream",
                                  "-o", "p.png").stdout, r"Name\n +1  17\n +1  7\n\n")
        self.cli("render", "t.json", "--filter", "x", "--lanes", "Thread", "-o", "p.png", status=2)

    def test_diff_judges_the_matches(self):
        self.write("slow.json", run(gemm=80))
        gate = ("diff", "t.json", "slow.json", "--fail-above", "10")
        self.cli(*gate)
        self.assertIn("from 60 µs to 120 µs", self.cli(*gate, "--filter", "gemm", status=3).stderr)
        self.cli(*gate, "--filter", "renamed", status=1)

    def test_busy_time_is_that_of_the_matches(self):
        lanes = self.report("analyze", "t.json", "--filter", "gemm")["lanes"]
        self.assertEqual([lane["busy"] for lane in lanes], [60000, 0])

    def test_a_gpu_keeps_its_idle_time_and_its_cover(self):
        self.write("gpu.json", [bar("gemm", 0, 60, 0, 7, "kernel", stream=7, correlation=1),
                                bar("ncclKernel_AllReduce", 50, 30, 0, 8, "kernel", stream=8,
                                    correlation=2),
                                bar("gemm", 100, 10, 0, 7, "kernel", stream=7, correlation=3)])
        device, = self.report("analyze", "gpu.json", "--filter", "nccl")["devices"]
        self.assertEqual([device[key]
                          for key in ("busy", "compute", "exposed_communication", "idle")],
                         [30000, 0, 20000, 20000])

    def test_kernel_calls(self):
        self.write("aie.json", [
            {"ph": "M", "name": "process_name", "pid": 1,
             "args": {"name": "core_trace for tile2,1"}},
            *(bar(f"INSTR_EVENT_{i % 2}", ts, 1, tid=i % 2)
              for i, ts in enumerate((0, 10, 20, 120, 130, 140, 150, 350)))])
        kernel, = self.report("analyze", "aie.json", "--filter", "duration>50cycles")["kernels"]
        self.assertEqual((kernel["count"], kernel["min"], kernel["max"]), (2, 100, 200))

    def test_stacks_that_have_a_match(self):
        def node(number, name, *children):
            return {"id": number, "callFrame": {"functionName": name}, "children": children}

        self.write("p.cpuprofile", {
            "nodes": [node(1, "(root)", 2), node(2, "main", 3, 5), node(3, "parse", 4),
                      node(4, "read"), node(5, "draw")],
            "startTime": 0, "endTime": 50, "samples": [2, 3, 4, 5], "timeDeltas": [10] * 4})
        report = self.report("analyze", "p.cpuprofile", "--filter", "parse")
        self.assertEqual({row["function"]: (row["total"], row["self"])
                          for row in report["sampled_functions"]},
                         {"main": (20000, 0), "parse": (20000, 10000), "read": (10000, 10000)})
        self.assertEqual(self.names("p.cpuprofile", "--filter", "parse"), ["parse", "read"])
        report = self.report("analyze", "p.cpuprofile", "--filter", "main -parse")
        self.assertEqual({row["function"]: (row["total"], row["self"])
                          for row in report["sampled_functions"]},
                         {"main": (20000, 10000), "draw": (10000, 10000)})

    def test_what_was_meant_otherwise_is_a_mistake(self):
        for text, cause in (("step (gemm OR copy)", "Parentheses"), ("gemm or copy", "capitals"),
                            ("name:*gemm*", "wildcard"), ("args.id>1MB", "not a number"),
                            ("args.id:7,20", "not a number")):
            self.assertIn(cause, self.cli("list", "t.json", "--filter", text, status=2).stderr)

    def test_counters_are_hidden_with_the_rest(self):
        def height(name):
            self.cli("render", name, "--filter", "gemm", "-o", "p.png")
            return (self.folder / "p.png").read_bytes()[20:24]

        self.write("bare.json", run()[:-1])
        self.assertEqual(height("t.json"), height("bare.json"))

    def test_headers_and_roots_whose_neighbours_are_left_out(self):
        self.write("c.json", [bar("ExecuteCompiler", 0, 100), bar("Source", 1, 40, detail="a.h"),
                              bar("Source", 2, 10, detail="vector"),
                              bar("InstantiateClass", 50, 20, detail="vector<int>"),
                              bar("InstantiateClass", 51, 5, detail="allocator<int>")])
        report = self.report("analyze", "c.json", "--filter", "vector")
        self.assertEqual([[(row["name"], row["total"]) for row in report[table]]
                          for table in ("headers", "templates")],
                         [[("vector", 10000)], [("vector<int>", 20000)]])
        self.assertNotIn("compile_time", report)


if __name__ == "__main__":
    support.main()
