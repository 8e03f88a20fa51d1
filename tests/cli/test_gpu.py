"""GPU traces. Times in the events are microseconds, and in the reports nanoseconds."""

import json
import random

from support import CliTest, main

HOST = 100
GEMM = "void at::native::(anonymous namespace)::gemm<float, Op<(Kind)2>>(float const*, int)"


def event(category, name, start, duration, pid=HOST, tid=1, **args):
    return {"ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid, "ts": start,
            "dur": duration, "args": args}


def launched(number, at, name, start, duration, stream=7, category="kernel", **args):
    return [event("cuda_runtime", "launch", at, 1, correlation=number),
            event(category, name, start, duration, 0, stream, correlation=number, **args)]


def ticks(start, duration):
    return set(range(start, start + duration))


def unions(work):
    """By brute force, from (kind, start, duration, launch)."""
    compute, communication, memory = (
        set().union(*(ticks(w[1], w[2]) for w in work if w[0] == kind))
        for kind in ("gemm", "ncclAllReduce", "Memcpy"))
    return {"busy": compute | communication | memory, "compute": compute, "memory": memory,
            "communication": communication, "exposed_communication": communication - compute}


class Gpu(CliTest):
    def report(self, *arguments):
        return json.loads(self.cli("analyze", "--json", *arguments).stdout)

    def write_rank(self, name, events, rank=0):
        return self.write(name, {"distributedInfo": {"rank": rank}, "traceEvents": events})

    def test_unions_equal_brute_force(self):
        for seed in range(40):
            rng = random.Random(seed)
            starts = rng.sample(range(10, 400), rng.randrange(1, 25))
            work = [(rng.choice(["gemm", "ncclAllReduce", "Memcpy"]), start, rng.randrange(1, 40),
                     start - rng.randrange(1, 10 + start // 4)) for start in starts]
            events = [event("user_annotation", f"ProfilerStep#{i}", 200 * i, 200) for i in range(2)]
            for i, (name, start, duration, at) in enumerate(work):
                events += launched(i, at, name, start, duration, stream=i,
                                   category="gpu_memcpy" if name == "Memcpy" else "kernel")
            rng.shuffle(events)
            self.write("t.json", events)
            covered = unions(work)
            idle = set(range(min(starts), max(covered["busy"]))) - covered["busy"]
            waiting = {tick for tick in idle
                       if tick < min((w for w in work if w[1] > tick), key=lambda w: w[1])[3]}
            covered.update(idle=idle, waiting_for_host=waiting)

            report = self.report("t.json")
            self.assertEqual({key: report["devices"][0][key] for key in covered},
                             {key: 1000 * len(value) for key, value in covered.items()}, seed)
            self.assertEqual(sum(row["idle"] for row in report["idle_causes"]), 1000 * len(idle))
            for i, step in enumerate(report["steps"]):
                own = unions([w for w in work if w[3] // 200 == i])
                self.assertEqual({key: step[key] for key in own},
                                 {key: 1000 * len(value) for key, value in own.items()}, seed)
            part = ticks(min(starts) + 1, 90)
            device = self.report("t.json", "--from", f"{min(part)}us", "--to",
                                 f"{max(part) + 1}us")["devices"][0]
            self.assertEqual({key: device[key] for key in covered},
                             {key: 1000 * len(value & part) for key, value in covered.items()})

    def write_step(self, name="t.json", gemm=10):
        return self.write_rank(name, [
            event("Trace", "PyTorch Profiler (0)", 0, 1000, "Spans", "PyTorch Profiler"),
            event("user_annotation", "ProfilerStep#1", 0, 200 + gemm),
            event("user_annotation", "forward", 0, 150),
            event("cpu_op", "aten::linear", 2, 8), event("cpu_op", "aten::mm", 3, 6),
            event("cpu_op", "aten::slow", 30, 70), event("cpu_op", "aten::inner", 40, 50),
            *launched(1, 4, GEMM, 10, 10),
            *launched(2, 110, GEMM.replace("float", "half"), 120, gemm),
            event("gpu_user_annotation", "forward", 10, 110 + gemm, 0, 7),
            event("cuda_sync", "Stream Sync", 140, 50, 0, 7)])

    def test_what_is_not_work_stands_aside(self):
        report = self.report(self.write_step())
        self.assertEqual([(lane["tid"], lane["busy"]) for lane in report["lanes"]],
                         [(7, 20000), (1, 210000)])
        stats = json.loads(self.cli("stats", "--json", "t.json").stdout)
        counts = {row["name"]: row["count"] for row in stats["names"]}
        self.assertEqual((counts["forward"], counts["forward (GPU)"], stats["threads"]), (1, 1, 3))
        self.assertEqual([(row["name"], row["thread"], row["depth"]) for row in self.rows("t.json")
                          if row.get("category") == "gpu_user_annotation"],
                         [("forward", "Thread 7", 0)])

    def test_operators_kernels_and_idle_time(self):
        report = self.report(self.write_step())
        self.assertEqual([(row["name"], row["gpu_time"]) for row in report["operators"]],
                         [("aten::mm", 10000)])
        self.assertEqual([(row["name"], row["launches"]) for row in report["kernel_families"]],
                         [("gemm", 2)])
        self.assertEqual([(row["name"], row["idle"]) for row in report["idle_causes"]],
                         [("aten::slow", 70000), ("forward", 29000), ("launch", 1000)])
        self.assertIn("aten::slow covers the most idle time", report["findings"][1])

    def test_arrows_come_from_correlations_unless_the_file_has_its_own(self):
        events = launched(1, 0, "a", 5, 1) + launched(2, 2, "b", 8, 1)
        own = [{"ph": "s", "id": 1, "pid": HOST, "tid": 1, "ts": 0},
               {"ph": "f", "id": 1, "pid": 0, "tid": 7, "ts": 5, "bp": "e"}]
        for more, heads in (([], ["a", "b"]), (own, ["a"])):
            self.write("t.json", events + more)
            self.assertEqual([row["to"] for row in self.rows("t.json") if row["kind"] == "flow"],
                             heads)
            self.assertEqual(json.loads(self.cli("stats", "--json", "t.json").stdout)["flows"],
                             len(heads))

    def test_what_is_missing_is_said(self):
        self.write("t.json", [event("kernel", "a", 0, 5, 0, 7), event("kernel", "a", 9, 1, 0, 7)])
        report = self.report("t.json")
        self.assertEqual((report["devices"][0]["idle"], report["operators"], report["steps"]),
                         (4000, [], []))
        self.assertRegex("".join(report["findings"]), "no ProfilerStep.*ties no work to its launch")

    def test_work_in_begin_and_end_pairs(self):
        self.write("t.json", [{"ph": "B", "name": "other", "ts": 0}, {"ph": "E", "ts": 0.5},
                              {"ph": "B", "cat": "kernel", "name": "k", "ts": 1},
                              {"ph": "E", "ts": 4}])
        self.assertEqual(self.report("t.json")["devices"][0]["busy"], 3000)

    def test_a_stream_that_is_not_chosen_still_works(self):
        self.write("t.json", launched(1, 0, "gemm", 10, 30) + launched(2, 2, "nccl", 20, 10, 40))
        report = self.report("t.json", "--lanes", "Thread 40")
        self.assertEqual(report["devices"][0]["exposed_communication"], 0)
        self.assertEqual([row["name"] for row in report["kernel_families"]], ["nccl"])

    def test_a_step_without_work_is_not_compared(self):
        for name, length in (("a.json", 100), ("b.json", 200)):
            self.write(name, [event("user_annotation", "ProfilerStep#1", 0, length),
                              event("user_annotation", "ProfilerStep#2", length, 2),
                              *launched(1, 4, "gemm", 10, 10)])
        self.assertNotIn("shortest", "".join(self.report("a.json")["findings"]))
        self.cli("diff", "a.json", "b.json", "--fail-above", "10", "--metric", "median_step",
                 status=3)

    def test_categories_of_2021(self):
        self.write("t.json", [event("Operator", "aten::mm", 0, 4),
                              event("Runtime", "launch", 1, 1, correlation=5),
                              event("Kernel", "k", 6, 3, 0, "stream 7", correlation=5)])
        self.assertEqual(self.report("t.json")["operators"][0]["gpu_time"], 3000)

    def test_collectives_match_by_group_and_end(self):
        def collectives(*rows):
            return [e for i, (start, end, group) in enumerate(rows) for e in launched(
                i, start - 5, "ncclAllReduce", start, end - start, i,
                **{"Process Group Name": group})]

        self.write_rank("a.json", collectives((100, 200, "0"), (1000, 2000, "0"), (1100, 2001, "1"),
                                              (3000, 4000, "0")), rank=3)
        self.write_rank("b.json", collectives((1700, 2002, "0"), (3100, 3998, "0")), rank=1)
        report = self.report("a.json", "b.json")
        self.assertEqual([(row["rank"], row["matched"], row["unmatched"], row["last"],
                           row["waited"]) for row in report["ranks"]],
                         [(1, 2, 0, 2, 0), (3, 2, 2, 0, 800000)])
        self.assertIn("Rank 1 arrives last at 2 of its 2", report["findings"][0])

        # Saved as one file, the ranks share correlation ids and one distributedInfo.
        self.cli("convert", "a.json", "b.json", "-o", "both.json")
        saved = self.report("both.json")
        self.assertEqual([row["rank"] for row in saved["devices"]], [None, None])
        self.assertEqual(sorted(row["waiting_for_host"] for row in saved["devices"]),
                         sorted(row["waiting_for_host"] for row in report["devices"]))

    def test_a_comparison_leads_with_the_step_and_gates_on_a_figure(self):
        files = self.write_step("a.json"), self.write_step("b.json", gemm=20)
        self.assertRegex(self.cli("diff", *files).stdout,
                         r"\A.*\n  Median step: from 210 µs to 220")
        self.cli("diff", *files, "--fail-above", "10")
        self.cli("diff", *files, "--fail-above", "10", "--metric", "median_step")
        self.assertIn("Compute: from 20 µs to 30 µs", self.cli(
            "diff", *files, "--fail-above", "10", "--metric", "compute", status=3).stderr)
        self.assertIn("median_step", self.cli(
            "diff", *files, "--fail-above", "10", "--metric", "median_call", status=1).stderr)
        self.cli("diff", *files, "--metric", "compute", status=2)

    def test_totals_over_other_numbers_of_steps_are_not_judged(self):
        steps = [event("user_annotation", f"ProfilerStep#{i}", 100 * i, 100) for i in range(2)]
        self.write("a.json", steps + launched(1, 1, "k", 5, 10) + launched(2, 101, "k", 105, 10))
        self.write("b.json", steps[:1] + launched(1, 1, "k", 5, 15))
        self.cli("diff", "a.json", "b.json", "--fail-above", "5", "--metric", "compute", status=1)

    def test_sentences_say_whose_figures_they_are(self):
        self.write_step("a.json")
        self.write_rank("b.json", [event("user_annotation", "ProfilerStep#1", 900, 50),
                                   *launched(1, 901, "k", 905, 10)], rank=1)
        findings = "\n".join(self.report("a.json", "b.json")["findings"])
        self.assertIn("All devices together: gemm takes the most", findings)
        self.assertNotIn("longest step", findings)
        self.assertEqual(self.report("a.json", "b.json", "--to", "100us")["steps"][1]["busy"],
                         10000)

    def test_a_trace_of_the_host_alone_says_so(self):
        self.write("t.json", [event("cpu_op", "aten::mm", 0, 4)])
        self.assertIn("no work on a GPU", self.report("t.json")["findings"][0])

    def test_a_wrapper_is_named_by_its_kernel_and_states_are_no_events(self):
        self.write("t.json", launched(1, 0, "void cutlass::Kernel<ns::sgemm_64<2>, 3>(P)", 5, 1))
        self.assertEqual(self.report("t.json")["kernel_families"][0]["name"], "sgemm_64")
        self.assertNotIn("Compute", self.cli("render", "t.json", "-o", "t.png").stdout)


if __name__ == "__main__":
    main()
