"""Sampled stacks, in all their forms."""

import json
import random
import re
from collections import Counter

from protos import CLEARED, legacy, message, packet, snapshot, thread
from support import CliTest, main

US = 1000
UNSAVED = "did not save an entry of “samples” that is not drawn"


def node(number, name, **links):
    return {"id": number, "callFrame": {"functionName": name, "url": "file:///src/a.js",
                                        "lineNumber": number}, **links}


PROFILE = {"nodes": [node(1, "(root)", children=[2, 5]), node(2, "main", children=[3]),
                     node(3, "", children=[4], hitCount=99), node(4, "work"), node(5, "(idle)")],
           "startTime": 100, "endTime": 999, "samples": [2, 4, 4, 5, 3],
           "timeDeltas": [10, 10, 30, 10, 10]}
ANONYMOUS = "(anonymous) a.js:4"
SAMPLES = [(110 * US, ["main"]), (120 * US, ["main", ANONYMOUS, "work"]),
           (150 * US, ["main", ANONYMOUS, "work"]), (160 * US, ["(idle)"]),
           (170 * US, ["main", ANONYMOUS])]
CHUNKS = [{"cpuProfile": {"nodes": [node(1, "(root)"), node(2, "main", parent=1),
                                    node(3, "", parent=2)], "samples": [2, 4]}},
          {"timeDeltas": [10, 40]},
          {"cpuProfile": {"nodes": [node(4, "work", parent=3), node(5, "(idle)", parent=1)],
                          "samples": [4, 5, 3]}, "timeDeltas": [-30, 40, 10]}]


def chunked(pid=1):
    return [{"ph": "P", "name": "ProfileChunk" if i else "Profile", "id": "0x1", "pid": pid,
             "tid": 9 if i else 2, "ts": 100 + i * 100, "args": {"data": data}}
            for i, data in enumerate([{"startTime": 100}, *CHUNKS])]


def perf(samples, sequence=1, **defaults):
    strings = {"_5": message(_1=1, _2="_Z4workv"), "_17": message(_1=1, _2="libc.so")}
    interned = message(**strings, _19=message(_1=1, _7=1),
                       _6=[message(_1=1, _3=1, _4=255), message(_1=2, _2=1, _3=1)],
                       _7=message(_1=1, _2=[1, 2]))
    sampler = message(_12=message(_1=message(**defaults)))
    return packet(0, sequence, CLEARED, _12=interned, _59=sampler) + b"".join(
        packet(time, sequence, _66=message(_2=1, _3=2, _4=stack)) for time, stack in samples)


class Stacks(CliTest):
    def samples(self, *arguments, keys=("start", "stack")):
        return sorted(tuple(row[key] for key in keys) for row in self.rows(*arguments)
                      if row["kind"] == "sample")

    def functions(self, *arguments):
        report = json.loads(self.cli("analyze", "--json", *arguments).stdout)
        return {row["function"]: (row["self"], row["total"], row["samples"])
                for row in report["sampled_functions"]}

    def test_a_cpuprofile(self):
        self.assertEqual(self.samples(self.write("p", PROFILE)), SAMPLES)
        self.assertEqual(self.functions("p"),
                         {"work": (40 * US, 40 * US, 2), "main": (10 * US, 60 * US, 1),
                          ANONYMOUS: (10 * US, 50 * US, 1)})
        self.assertEqual(self.functions("p", "--from", "140us", "--to", "155us")["work"],
                         (15 * US, 15 * US, 1))
        self.assertIn("Samples find work running", self.cli("analyze", "p").stdout)
        self.assertEqual(json.loads(self.cli("stats", "--json", "p").stdout)["intervals"], 0)

    def test_chunks_in_json_and_in_protobuf(self):
        self.write("j", chunked() + chunked(pid=5)[:1])
        self.write("p", snapshot((3, 0), (6, 0)) + thread(1, 1, 2) + thread(2, 1, 9, sequence=2)
                   + b"".join(legacy(each["ts"] * US, "P", each["name"], 1 + (each["tid"] == 9),
                                     {"_6": 1},
                                     _4=message(_10="data", _9=json.dumps(each["args"]["data"])))
                              for each in reversed(chunked())))
        for name in "j", "p":
            self.assertEqual(self.samples(name), SAMPLES)
            self.assertEqual(set(self.samples(name, keys=("pid", "tid"))), {(1, 2)})

    def test_a_list_of_samples_finds_its_process(self):
        self.write("t", {"samples": [{"ts": "5", "tid": "2", "sf": "b", "weight": "2.5"},
                                     {"ts": 6, "tid": 2, "sf": 1}, {"ts": 7}],
                         "stackFrames": {"b": {"name": "leaf", "parent": 1}, "1": {"name": "top"}},
                         "traceEvents": [{"ph": "M", "name": "thread_name", "pid": 4, "tid": 2,
                                          "args": {"name": "js"}}]})
        self.assertEqual(self.samples("t", keys=("name", "pid", "thread", "weight")),
                         [("leaf", 4, "js", 2.5), ("top", 4, "js", 1)])
        self.assertIn("without “ts” or “sf”", self.cli("stats", "t").stderr)

    def test_a_thread_that_is_not_sampled_is_not_running(self):
        self.write("t", perf([(0, 1), (10, 1), (21, 1), (31, None), (5000, 1)], _4=1))
        self.assertEqual(self.samples("t")[0], (0, ["libc.so+0xff", "work()"]))
        self.assertEqual(self.functions("t")["work()"], (43, 43, 4))

    def test_counted_events_are_not_time(self):
        self.write("t", perf([(0, 1), (10, 1), (9000, 1)], _3=message(_1="sched:sched_switch")))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            report = json.loads(self.cli("analyze", "--json", name).stdout)
            self.assertNotIn("sampled_functions", report)
            self.assertEqual(report["counted_functions"][0]["samples"], 3)

    def test_a_sampler_that_states_its_period(self):
        for timebase in {"_2": 1000, "_4": 10}, {"_1": 1000 * US, "_4": 1}:
            self.write("t", perf([(i * 100_000 * US, 1) for i in range(5)], **timebase))
            self.assertEqual(self.functions("t")["work()"], (5000 * US, 5000 * US, 5))

    def test_kinds_of_samples_stay_apart(self):
        self.write("t", perf([(i * 1000, 1) for i in range(4)], _2=10**6, _4=1)
                   + perf([(10, 1), (20, 1)], 2, _4=2)
                   + perf([(15, 1)], 3, _3=message(_1="kmem:kmalloc")))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.functions(name)["work()"], (4000, 4000, 4))
            self.assertIn("another kind", self.cli("analyze", name).stdout)
            for event, count in ("page-faults", 2), ("kmalloc", 1):
                report = json.loads(self.cli("analyze", "--json", name, "--lanes", event).stdout)
                self.assertEqual(report["counted_functions"][0]["samples"], count)
        self.assertEqual(self.functions(self.write("p", PROFILE), "t")["main"][0], 10 * US)

    def test_counts_compare_as_counts(self):
        self.write("before", perf([(i, 1) for i in range(3)], _4=2))
        self.write("after", perf([(i, 1) for i in range(10)], _4=2))
        text = self.cli("diff", "before", "after").stdout
        self.assertRegex(text, r"\+7 +3 → 10 +work")
        self.assertNotIn("0 → 0", text)

    def test_symbols_that_were_added_later(self):
        def symbols(build, *names):
            return packet(_61=message(_1="/libc.so", _2=build, _3=message(
                _1=255, _2=[message(_1=name) for name in names])))

        self.write("t", perf([(0, 1)]) + symbols("other", "wrong") + symbols("", "inlined",
                                                                             "outer"))
        self.assertEqual(self.samples("t"), [(0, ["outer", "inlined", "work()"])])

    def test_a_cut_profile_keeps_its_whole_samples(self):
        self.write("p", json.dumps(PROFILE)[:-len("0, 10]}")])
        self.assertEqual(self.samples("p"), SAMPLES[:3])
        self.assertIn("cut off", self.cli("stats", "p").stderr)

    def test_a_cut_list_keeps_its_whole_entries(self):
        samples = {"samples": [{"ts": time, "sf": time} for time in (1, 2, 3)]}
        frames = {"stackFrames": {1: {"name": "a"}, 2: {"name": "ph"}, 3: {"name": "c"}}}
        unknown = "(unknown)"
        for content, last, names in [({**samples, **frames}, '"c', ["a", "ph", unknown]),
                                     ({**samples, **frames}, '"c"}', ["a", "ph", "c"]),
                                     ({**samples, **frames}, '{"name', [unknown] * 3),
                                     ({**frames, **samples}, '"sf": 3', ["a", "ph"]),
                                     ({**frames, **samples}, '"sf": 1}', ["a"])]:
            with self.subTest(list(content), last=last):
                text = json.dumps({"traceEvents": [], **content})
                self.write("p", text[:text.index(last) + len(last)])
                self.assertEqual([stack for _, stack in self.samples("p")], [[n] for n in names])
                self.assertIn("cut off", self.cli("convert", "p", "-o", "saved.json").stderr)
                self.assertEqual(self.samples("saved.json"), self.samples("p"))

    def test_samples_that_lost_all_frames_are_reported(self):
        self.write("p", '{"traceEvents": [{"ph": "i", "ts": 1}], "samples": [{"ts": 1, "sf": 1}, {')
        self.assertIn("samples are not drawn", self.cli("stats", "p").stderr)
        saving = self.cli("convert", "p", self.write("other", PROFILE), "-o", "both.json")
        self.assertIn(UNSAVED, saving.stderr)
        self.assertEqual(self.samples("both.json"), SAMPLES)

    def test_saving_anew_counts_the_samples_that_it_leaves_out(self):
        one = {"ts": 1, "sf": 1}
        frames = {"stackFrames": {1: {"name": "a"}}}
        chunks = {"traceEvents": chunked()}
        for content, lost in [({**chunks, "samples": ["x", "y"]}, 2),
                              ({**chunks, "samples": [one] * 3}, 3),
                              ({**chunks, **frames, "samples": ["x", one, {"ts": 2}]}, 2),
                              ({"traceEvents": [], **frames, "samples": [one, 4, 5]}, 2),
                              ({**PROFILE, "samples": PROFILE["samples"] + [2, 2]}, 2),
                              ({**chunks, **frames, "samples": [one] * 3}, 0), (PROFILE, 0)]:
            with self.subTest(content["samples"]):
                said = self.cli("convert", self.write("j", content), "--to", "1s", "-o",
                                "part.json").stderr
                counts = re.findall(UNSAVED + r"\D*(\d+)", said)
                self.assertEqual(counts, [str(lost)] if lost else [], said)
                self.assertEqual(UNSAVED in said, lost > 0)
                self.assertEqual(self.samples("part.json"), self.samples("j"))

    def test_saved_stacks_win_over_a_value_of_their_name(self):
        for members in {"samples": 5}, {"stackFrames": "none"}, {**PROFILE, "samples": 5}:
            self.write("j", {**members, "traceEvents": chunked()})
            self.assertIn("clashes", self.cli("convert", "j", "--to", "1s", "-o", "p.json").stderr)
            self.assertEqual(self.samples("p.json"), SAMPLES)

    def test_undrawn_samples_do_not_take_the_frames_of_another_file(self):
        events = {"traceEvents": [{"ph": "i", "ts": 1}]}
        self.write("a", {**events, "samples": [{"ts": 1, "sf": 1}]})
        self.write("b", {**events, "stackFrames": {1: {"name": "stray"}}})
        self.assertIn(UNSAVED, self.cli("convert", "a", "b", "-o", "both.json").stderr)
        self.assertEqual(self.samples("both.json"), [])

    def test_the_blocks_of_a_page_keep_their_own_frames(self):
        def block(time, **members):
            return {"traceEvents": [], "samples": [{"ts": time, "sf": 1}], **members}

        good = block(1, stackFrames={1: {"name": "a"}})
        for other, more in [(block(2, stackFrames={1: {"name": "b"}}), [(2 * US, ["b"])]),
                            (block(2), []), (block(2, samples=5, stackFrames="none"), [])]:
            for blocks in (good, other), (other, good):
                with self.subTest(blocks):
                    self.write("page", "<!DOCTYPE html>\n" + "".join(
                        f'<script class="trace-data" type="application/text">\n{json.dumps(each)}'
                        "</script>\n" for each in blocks))
                    self.cli("convert", "page", "-o", "saved.json")
                    for name in "page", "saved.json":
                        self.assertEqual(self.samples(name), [(US, ["a"]), *more])

    def test_a_time_beyond_the_limit_costs_its_sample(self):
        self.write("p", {**PROFILE, "startTime": 0, "samples": [2, 2, 2],
                         "timeDeltas": [8 * 10**15, 10, 8 * 10**15]})
        self.assertEqual([time - 8 * 10**18 for time, _ in self.samples("p")], [0, 10 * US])
        self.assertIn("time is too large", self.cli("stats", "p").stderr)

    def test_a_range_within_one_sample_is_saved(self):
        scope = "--from", "130us", "--to", "140us"
        self.cli("convert", self.write("p", PROFILE), *scope, "-o", "part.json")
        self.assertEqual(self.samples("part.json"), SAMPLES[1:2])
        whole, part = (json.loads(self.cli("analyze", "--json", name, *scope).stdout)
                       for name in ("p", "part.json"))
        self.assertEqual(part["sampled_functions"], whole["sampled_functions"])

    def test_namesakes_compare_by_file(self):
        def profile(first, second, line):
            frames = [{"functionName": "render", "url": url, "lineNumber": line + i}
                      for i, url in enumerate(["a.js", "b.js", "b.js"])]
            return {"nodes": [node(1, "(root)", children=[2, 3, 4, 5]), node(5, "(idle)"),
                              *({"id": 2 + i, "callFrame": frames[i]} for i in range(3))],
                    "samples": [2, 3, 4, 5], "timeDeltas": [0, first, second, 5]}

        text = self.cli("diff", self.write("before", profile(90, 10, 1)),
                        self.write("after", profile(20, 90, 7))).stdout
        self.assertRegex(text, r"\+80 µs +15 µs → 95 µs.* render +b.js\n")
        self.assertRegex(text, r"70 µs +90 µs → 20 µs.* render +a.js\n")

    def test_saving_moving_and_cutting(self):
        for name, content in ("p", PROFILE), ("j", chunked()):
            self.cli("convert", self.write(name, content), "-o", "whole.json")
            self.assertEqual(self.samples("whole.json"), SAMPLES)
            self.cli("convert", name, "--from", "120us", "--to", "165us", "-o", "part.json")
            self.assertEqual(self.samples("part.json"), SAMPLES[1:4])
            self.cli("convert", name, "part.json",  "--offset", "1ms", "-o", "two.json")
            self.assertEqual(self.samples("two.json"),
                             SAMPLES + [(time + 1000 * US, stack) for time, stack in SAMPLES[1:4]])
            self.assertEqual(set(json.loads((self.folder / "part.json").read_text())),
                             {"traceEvents", "samples", "stackFrames"})

    def test_two_profiles_compare_by_function(self):
        self.write("before", PROFILE)
        self.write("after", {**PROFILE, "timeDeltas": [10, 10, 530, 10, 10]})
        self.assertRegex(self.cli("diff", "before", "after").stdout, r"\+500 µs.* work")

    def test_random_stacks_add_up(self):
        for seed in range(10):
            dice = random.Random(seed)
            frames = {i: {"name": dice.choice("abcd"), "parent": dice.choice([None, *range(i)])}
                      for i in range(30)}
            leaves = [dice.randrange(30) for _ in range(200)]
            stacks = []
            for leaf in leaves:
                stacks.append([])
                while leaf is not None:
                    stacks[-1].insert(0, frames[leaf]["name"])
                    leaf = frames[leaf]["parent"]
            self.write("t", {"stackFrames": frames, "samples": [
                {"ts": i // 2, "tid": i % 2, "sf": leaf} for i, leaf in enumerate(leaves)]})
            own = Counter(stack[-1] for stack in stacks)
            total = Counter(name for stack in stacks for name in set(stack))
            with self.subTest(seed=seed):
                self.assertEqual([row[2] for row in self.samples("t", keys=("start", "tid",
                                                                            "stack"))],
                                 stacks)
                self.assertEqual(self.functions("t"), {
                    name: (own[name] * US, total[name] * US, own[name]) for name in total})


if __name__ == "__main__":
    main()
