"""Kernel text in all its containers, its scheduling, its report, and saving it."""

import base64
import json
import random
import zlib
from collections import defaultdict

from support import CliTest, main

NAMES = {0: "swapper/0", 10: "app", 11: "io pool-1", 20: "a:b [1]", 30: "kworker/0:1"}
PIDS = {10: 10, 11: 10, 20: 20, 30: 30}
MS = 10**6


def line(us, tid, text, cpu=0, flags="d..2"):
    return (f"{NAMES[tid] if tid else '<idle>':>16}-{tid:<5} ({PIDS.get(tid, '-----'):>5}) "
            f"[{cpu:03}] {flags} {us // 10**6}.{us % 10**6:06}: {text}\n")


def switch(us, old, state, new, cpu=0):
    return line(us, old, f"sched_switch: prev_comm={NAMES[old]} prev_pid={old} prev_prio=120 "
                f"prev_state={state} ==> next_comm={NAMES[new]} next_pid={new} next_prio=120", cpu)


def wake(us, waker, tid, cpu=0, flags="d..3"):
    return line(us, waker, f"sched_waking: comm={NAMES[tid]} pid={tid} prio=120 target_cpu=000",
                cpu, flags)


def mark(us, tid, text):
    return line(us, tid, "tracing_mark_write: " + text)


FRAME = ("# tracer: nop\n#\n" + mark(500, 10, "E|10") + mark(600, 10, "F|10|earlier|1")
         + switch(1000, 0, "R", 10) + mark(2000, 10, "B|10|frame|1")
         + mark(2500, 10, "S|10|load|7") + switch(3000, 10, "S", 11)
         + line(3500, 11, "cpu_frequency: state=1800000 cpu_id=1")
         + mark(4000, 11, "C|10|queued|2") + line(4500, 11, "block_rq: dev=8,0 what=two words")
         + wake(5000, 11, 10) + switch(6000, 11, "D|K", 20) + switch(9000, 20, "R+", 10)
         + mark(9500, 10, "F|10|load|7") + mark(10000, 10, "E") + mark(10500, 10, "I|10|tap")
         + line(11000, 10, "cpu_idle: state=4294967295 cpu_id=1"))
ENTRIES = "# entries-in-buffer/entries-written:"
CHROME = {"ph": "X", "name": "RunTask", "pid": 10, "tid": 10, "ts": 5002100, "dur": 100}


def systrace(*blocks):
    return "<!DOCTYPE html>\n" + "".join(
        f'  <script class="trace-data" type="application/text">\n{block}  </script>\n'
        for block in blocks)


def simulate(seed, count):
    """A sound schedule on two CPUs, and each thread's time in each state."""
    rng = random.Random(seed)
    on, states, lines, totals, now = [0, 0], {}, [], defaultdict(int), 0

    def enter(tid, state):
        if tid in states:
            totals[tid, states[tid][0]] += (now - states[tid][1]) * 1000
        if tid:
            states[tid] = state, now

    while len(lines) < count:
        cpu, tid = rng.randrange(2), rng.choice(list(NAMES))
        if tid in on:
            continue
        now += rng.randrange(50)
        if tid and rng.random() < 0.4:
            lines.append(wake(now, on[cpu], tid, cpu))
            if states.get(tid, "-")[0] != "runnable":
                enter(tid, "runnable")
        else:
            letter, state = rng.choice([("R", "runnable"), ("S", "sleeping"), ("D", "blocked"),
                                        ("I", "sleeping"), ("T", "other")])
            lines.append(switch(now, on[cpu], letter, tid, cpu))
            enter(on[cpu], state)
            enter(tid, "running")
            on[cpu] = tid
    for tid in list(states):
        enter(tid, None)
    return lines, {key: total for key, total in totals.items() if total}


class SystemTest(CliTest):
    def of_kind(self, kind, *arguments):
        return [row for row in self.rows(*arguments) if row["kind"] == kind]

    def loads(self, *arguments):
        cpus = json.loads(self.cli("analyze", "--json", *arguments).stdout)["cpus"]
        return sorted((cpu["busy"], cpu["load"]) for cpu in cpus)

    def spans(self, kind, name, *fields):
        return [tuple(row[field] for field in fields) for row in self.of_kind(kind, name)]


class Reading(SystemTest):
    def test_each_event(self):
        self.assertEqual(self.cli("stats", self.write("t", FRAME)).stderr, "")
        self.assertEqual(self.spans("interval", "t", "name", "category", "tid", "duration"),
                         [("frame|1", "atrace", 10, 8 * MS), ("load", "atrace", 10, 7 * MS)])
        self.assertEqual(self.spans("sched", "t", "thread", "process", "duration", "unfinished"),
                         [("app", "app", 2 * MS, False), ("io pool-1", "app", 3 * MS, False),
                          ("a:b [1]", "a:b [1]", 3 * MS, False), ("app", "app", 2 * MS, True)])
        self.assertEqual([row[1:] for row in self.spans("state", "t", "tid", "state", "duration")
                          if row[0] == 10],
                         [("running", 2 * MS), ("sleeping", 2 * MS), ("runnable", 4 * MS),
                          ("running", 2 * MS)])
        self.assertEqual([(row["name"], row.get("cpu"), row["value"])
                          for row in self.of_kind("counter", "t")],
                         [("cpu_frequency", 1, 1800000), ("queued", None, 2), ("cpu_idle", 1, -1)])
        self.assertEqual(self.spans("instant", "t", "name", "args"),
                         [("block_rq", {"dev": "8,0", "what": "two words", "common_pid": 11,
                                        "common_comm": "io pool-1"}), ("tap", {})])

    def test_every_container_gives_the_same(self):
        expected = self.rows(self.write("t", FRAME))
        script = FRAME.replace("\n", "\\n\\\n")[:-2]
        for name, content in {
            "adb": "capturing trace... done\r\nTRACE:\r\n" + FRAME.replace("\n", "\r\r\n"),
            "-z": b"capturing trace... done\nTRACE:\n" + zlib.compress(FRAME.encode()) + b"\0end",
            "page": systrace(FRAME, '{"traceEvents": []}'),
            "page on Windows": systrace(FRAME).replace("\n", "\r\n"),
            "2012": f'<html>\n<script>\n  var linuxPerfData = "\\\n{script}";\n  </script>\n',
            "JSON": {"systemTraceEvents": FRAME + "# " + "x" * 5_000_000},
            "viewer-data": '<html>\n<script id="viewer-data" type="text/plain">\n'
                           + base64.b64encode(FRAME.encode()).decode() + "\n</script>\n",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.rows(self.write("t", content)), expected)
                self.assertEqual(self.cli("stats", "t").stderr, "")

    def test_json_and_kernel_text_may_quote_each_other(self):
        quoted = switch(1000, 0, "R", 10).strip()
        events = [CHROME, {"name": quoted, "ph": "i", "pid": 10, "tid": 10, "ts": 5002100}]
        for name, content in {
            "one line": json.dumps(events[::-1]),
            "a line each": "[\n" + ",\n".join(map(json.dumps, events)) + "\n]\n",
            "indented": json.dumps([CHROME, dict(reversed(events[1].items()))], indent=1),
            "after a log": quoted + "\n" + json.dumps(events),
            "in a page": systrace(json.dumps(events[::-1]) + "\n"),
        }.items():
            with self.subTest(name):
                self.assertCountEqual([row["name"] for row in self.rows(self.write("t", content))],
                                      ["RunTask", quoted])
        self.write("t", switch(1000, 0, "R", 10) + mark(2000, 10, "I|10|" + json.dumps(CHROME)))
        self.assertEqual(self.spans("instant", "t", "name"), [(json.dumps(CHROME),)])

    def test_trace_cmd(self):
        self.write("t", "cpus=2\n  ls-7 [001] 1.000000: bprint:   two\n lines\n"
                        "  ls-7 [001] 1.000001: sched_switch:  ls:7 [120] D ==> kworker/1:2:9 [0]\n"
                        "  <...>-9 [001] 1.000003: sched_wakeup:   ls:7 [120] CPU:001\n"
                        "  <...>-9 [001] 1.000007: print:   tracing_mark_write: B|9|x\n")
        self.assertEqual(self.spans("state", "t", "thread", "state", "duration"),
                         [("ls", "blocked", 2000), ("ls", "runnable", 4000),
                          ("kworker/1:2", "running", 6000)])
        self.assertEqual(self.cli("stats", "t").stderr, "")

    def test_a_process_dump_gives_whole_names(self):
        self.write("t", systrace("PROCESS DUMP\nUSER PID PPID S NAME COMM\nu0 10 1 S "
                                 "com.example.app app\nUSER PID TID CMD\nu0 10 11 io pool-1\n",
                                 FRAME))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.of_kind("sched", name)[1]["process"], "com.example.app")

    def test_a_wakeup_that_overtakes_the_switch_counts(self):
        self.write("t", switch(0, 0, "R", 10) + wake(8, 20, 10, cpu=1) + switch(10, 10, "S", 0)
                   + switch(60, 0, "R", 10))
        self.assertEqual(self.spans("state", "t", "state", "duration")[1], ("runnable", 50000))

    def test_a_gap_of_lost_events_is_no_cpu_time(self):
        self.write("t", switch(0, 0, "R", 10) + mark(4, 10, "I|10|x") + "CPU:0 [LOST 9 EVENTS]\n"
                   + switch(900, 20, "S", 0))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.spans("sched", name, "tid", "duration"), [(10, 4000)])

    def test_lanes_that_start_collapsed_are_drawn_when_asked_for(self):
        done = self.cli("render", self.write("t", FRAME), "--lanes", "Kernel", "-o", "a.svg")
        self.assertIn("block_rq", done.stdout)
        self.assertNotIn("block_rq", self.cli("render", "t", "-o", "a.svg").stdout)

    def test_a_bad_line_costs_itself_and_losses_are_reported(self):
        expected = self.rows(self.write("t", FRAME))
        for bad, warning in ((switch(11000, 10, "S", 11)[:-17], "not a whole"),
                             ("noise \udcff", "not a whole"),
                             ("CPU:1 [LOST 12 EVENTS]", "lost events.*LOST 12"),
                             ("##### CPU 1 buffer started ####", "start only here"),
                             (f"{ENTRIES} 16/17   #P:2", "buffer was full"),
                             (f"{ENTRIES} 16/5000000000   #P:2", "buffer was full")):
            for content, number in (FRAME + bad, 19), (systrace(FRAME + bad + "\n"), 21):
                self.write("t", content.encode(errors="surrogateescape"))
                self.assertRegex(self.cli("stats", "t").stderr, f"^t:{number}: .*{warning}")
                self.assertEqual(self.rows("t"), expected)
        for counts in "16/16", "16/abc", "/5":
            self.write("t", f"{FRAME}{ENTRIES} {counts}   #P:2")
            self.assertEqual(self.cli("stats", "t").stderr, "")


class Clocks(SystemTest):
    SYNC = mark(1000, 10, "trace_event_clock_sync: parent_ts=5.001")

    def start(self, content, name="frame|1"):
        starts = [dict(self.spans("interval", self.write("t", content), "name", "start"))[name]]
        self.cli("convert", "t", "-o", "t.json")
        self.assertIn((name, starts[0]), self.spans("interval", "t.json", "name", "start"))
        return starts[0]

    def test_kernel_times_move_only_beside_events(self):
        self.assertEqual(self.start({"systemTraceEvents": self.SYNC + FRAME}), 2 * MS)
        self.assertEqual(self.start({"traceEvents": [CHROME], "systemTraceEvents": FRAME}), 2 * MS)
        self.assertEqual(self.start({"traceEvents": [CHROME],
                                     "systemTraceEvents": self.SYNC + FRAME}), 5002 * MS)
        self.assertEqual(self.of_kind("interval", "t")[0]["depth"], 1)

    def test_blocks_are_joined_by_their_sync_ids(self):
        host = json.dumps({"metadata": {"clock-domain": "SYSTRACE"}, "traceEvents": [
            CHROME, {"ph": "c", "ts": 5000200, "args": {"sync_id": "a", "issue_ts": 5000000}}]})
        kernel = mark(1000, 10, "trace_event_clock_sync: name=a") + FRAME
        self.assertEqual(self.start(systrace(host, kernel), "RunTask"), 3 * MS)

    def test_wall_time_places_snapdragon_counters(self):
        self.write("t", mark(1000, 10, "trace_event_clock_sync: realtime_ts=1700000000000") + FRAME)
        self.write("s.csv", "Process,Metric,TimestampRaw,Value\np,GPU,1700000000004000,9\n")
        self.cli("merge", "s.csv", "t", "m.json")
        self.assertIn(("GPU", 5 * MS), self.spans("counter", "m.json", "name", "start"))


class Properties(SystemTest):
    def assert_sound(self, rows):
        ends = {}
        for row in rows:
            key = row["kind"], row["cpu" if row["kind"] == "sched" else "tid"]
            compare = self.assertGreaterEqual if row["kind"] == "sched" else self.assertEqual
            compare(row["start"], ends.get(key, row["start"]))
            ends[key] = row["start"] + row["duration"]
        self.assertEqual(len({end for key, end in ends.items() if key[0] == "state"}), 1)

    def test_states_are_those_of_a_simulation_on_any_number_of_threads(self):
        for seed, count in (1, 50), (2, 30000):
            lines, expected = simulate(seed, count)
            rows = self.rows(self.write("t", "".join(lines)))
            totals = defaultdict(int)
            for row in rows:
                if row["kind"] == "state" and row["duration"]:
                    totals[row["tid"], row["state"]] += row["duration"]
            self.assertEqual(totals, expected)
            self.assert_sound(rows)
            self.assertTrue(self.cli("list", "t", env={"SPANLANE_THREADS": "1"}).stdout
                            == self.cli("list", "t", env={"SPANLANE_THREADS": "5"}).stdout)

    def test_lanes_stay_sound_with_lines_lost_and_out_of_order(self):
        for seed in range(10):
            rng = random.Random(seed)
            self.assert_sound(self.rows(self.write(
                "t", "".join(rng.sample(simulate(seed, 300)[0], 200)))))

    def test_a_saved_range_has_the_states_of_that_range(self):
        self.write("t", "".join(simulate(3, 400)[0]))
        self.cli("convert", "t", "--from", "3ms", "--to", "6ms", "-o", "part.json")
        whole, part = (json.loads(self.cli("analyze", "--json", *words).stdout)
                       for words in (["t", "--from", "3ms", "--to", "6ms"], ["part.json"]))
        self.assertEqual(part["cpu_by_thread"], whole["cpu_by_thread"])

    def test_a_saved_range_keeps_its_idle_cpus(self):
        self.write("t", switch(0, 0, "R", 11, cpu=2) + switch(500, 11, "S", 0, cpu=2) + FRAME
                   + switch(12000, 10, "S", 0) + switch(20000, 0, "R", 20, cpu=3))
        for start, end, busy in ("1ms", "11ms", 10 * MS), ("13ms", "19ms", 0):
            self.cli("convert", "t", "--from", start, "--to", end, "-o", "part.json")
            self.cli("convert", "part.json", "-o", "again.json")
            whole, part, again = (
                json.loads(self.cli("analyze", "--json", *words).stdout)["cpus"]
                for words in (["t", "--from", start, "--to", end], ["part.json"], ["again.json"]))
            self.assertCountEqual([cpu["busy"] for cpu in whole], [busy, 0, 0])
            self.assertEqual(part, whole)
            self.assertEqual(again, whole)
        self.assertIn("The CPUs are idle", self.cli("analyze", "part.json").stdout)

    def test_a_machine_that_does_not_record_in_a_range_has_no_load(self):
        files = self.write("a", FRAME), self.write("b", FRAME), "--offset", "1s"
        for scope in ("--from", "4ms", "--to", "5ms"), ("--from", "1004ms", "--to", "1005ms"):
            self.cli("convert", *files, *scope, "-o", "part.json")
            for source in files, ["part.json"]:
                self.assertEqual(self.loads(*source, *scope), [(MS, 1)])
            self.assertEqual(self.loads("part.json"), [(8 * MS, 1)])

    def test_load_is_of_the_time_that_a_machine_was_recorded(self):
        def half_busy(us):
            return (switch(1000, 0, "R", 10) + switch(1000 + us // 4, 10, "S", 0)
                    + switch(1000 + us // 2, 0, "R", 11, cpu=1)
                    + switch(1000 + us, 11, "S", 0, cpu=1))

        self.write("short", half_busy(4000))
        self.write("long", half_busy(40000))
        short, long = [(MS, 0.25), (2 * MS, 0.5)], [(10 * MS, 0.25), (20 * MS, 0.5)]
        for offset in "0s", "20ms", "1s":
            with self.subTest(offset=offset):
                files = "long", "short", "--offset", offset
                self.cli("convert", *files, "-o", "both.json")
                self.cli("convert", "both.json", "-o", "both.html")
                self.cli("convert", "both.json", "--to", "2s", "-o", "part.json")
                for source in files, ["both.json"], ["both.html"], ["part.json"]:
                    self.assertEqual(self.loads(*source), short + long)
                    self.assertIn("busy 37.5% of the time", self.cli("analyze", *source).stdout)
                self.cli("convert", "part.json", "short", "--offset", "3s", "-o", "three.json")
                self.assertEqual(self.loads("three.json"), sorted(2 * short + long))
        self.write("j", {"systemTraceEvents": half_busy(4000), "traceEvents": [CHROME]})
        self.assertEqual(self.loads("j"), short)

    def test_saved_text_that_lost_its_end_keeps_its_load(self):
        self.write("t", switch(0, 0, "R", 10) + switch(1000, 10, "S", 0) + switch(4000, 0, "R", 11)
                   + switch(8000, 11, "S", 0))
        self.cli("convert", "t", "--to", "1s", "-o", "t.json")
        text = json.loads((self.folder / "t.json").read_text())["systemTraceEvents"]
        self.write("cut", text[:text.rindex("\n", 0, text.index("0.008000")) + 1])
        self.assertEqual(self.loads("cut"), [(MS, 0.25)])
        self.cli("convert", "t", "t", "--offset", "1s", "-o", "t.json")
        text = json.loads((self.folder / "t.json").read_text())["systemTraceEvents"]
        self.write("cut", text[:text.rindex("\n", 0, text.index("1.008000")) + 1])
        self.assertEqual(self.loads("cut"), [(MS, 0.25), (5 * MS, 0.625)])

    def test_a_slice_that_is_open_at_the_end_of_a_block_keeps_its_length(self):
        self.write("other", switch(0, 0, "R", 20) + switch(1000, 20, "S", 0))
        first = switch(1000, 11, "S", 10, cpu=1) + switch(3000, 0, "R", 20)
        second = switch(5000, 20, "S", 0) + switch(9000, 0, "R", 30)
        self.write("t", systrace(first, second))
        for files, more in (["t"], []), (["t", "other"], [(MS, 1)]):
            self.cli("convert", *files, "-o", "t.json")
            for source in files, ["t.json"]:
                self.assertEqual(self.loads(*source), more + 2 * [(2 * MS, 0.25)])

    def test_a_slice_does_not_run_through_the_gap_between_blocks(self):
        self.write("t", systrace(switch(1000, 0, "R", 10) + switch(2000, 0, "R", 20, cpu=1),
                                 switch(900000, 0, "R", 11) + switch(903000, 11, "S", 0)))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(sorted(self.spans("sched", name, "tid", "duration", "unfinished")),
                             [(10, MS, True), (11, 3 * MS, False), (20, 0, True)])
            self.assertEqual([row for row in self.spans("state", name, "tid", "state", "duration")
                              if row[0] == 10], [(10, "running", MS)])

    def test_a_thread_that_runs_on_into_the_next_block_has_one_state_at_a_time(self):
        self.write("t", systrace(switch(1000, 0, "R", 10),
                                 switch(9000, 10, "S", 11) + switch(10000, 11, "S", 0)))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(sorted(row for row in self.spans("state", name, "tid", "state",
                                                              "duration") if row[0] == 10),
                             [(10, "running", 8 * MS), (10, "sleeping", MS)])

    def test_a_block_of_markers_adds_nothing_to_the_saved_recording(self):
        self.write("t", systrace(switch(1000, 0, "R", 10) + switch(3000, 10, "S", 0),
                                 mark(2000, 10, "B|10|x") + mark(9000, 10, "E|10")))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.loads(name), [(2 * MS, 1)])

    def test_a_thread_keeps_the_process_that_one_block_knows(self):
        knows = switch(1000, 0, "R", 11) + mark(2000, 11, "B|10|work") + switch(3000, 11, "S", 0)
        self.write("other", switch(0, 0, "R", 30) + mark(1, 30, "I|11|takes the pid")
                   + mark(2, 30, "C|11|too|1") + switch(20000, 30, "S", 0))
        for start, order in (5000, 1), (0, -1):
            wakes = (switch(start, 0, "R", 20) + wake(start + 1, 20, 11)
                     + switch(start + 2, 20, "S", 0))
            self.write("t", systrace(*[knows, wakes][::order]))
            for files in ("t", "other"), ("other", "t"):
                self.cli("convert", *files, "-o", "t.json")
                rows = [[(row["pid"], row["process"], row["duration"])
                         for row in self.of_kind("interval", *source)]
                        for source in (files, ["t.json"])]
                self.assertEqual(rows[1], rows[0])
                self.assertEqual([row[2] for row in rows[1]], [MS])

    def test_a_thread_that_is_lost_from_sight_leaves_only_its_own_cpu(self):
        self.write("t", switch(0, 0, "R", 10) + switch(0, 0, "R", 11, cpu=1)
                   + switch(1000, 11, "?", 0) + switch(2000, 11, "?", 0, cpu=1)
                   + switch(4000, 10, "S", 0))
        self.assertEqual(self.loads("t"), [(2 * MS, 0.5), (4 * MS, 1)])

    def test_a_range_of_two_blocks_starts_its_threads_once(self):
        self.write("t", systrace(switch(1000, 0, "R", 11, cpu=1) + switch(5000, 11, "S", 0, cpu=1),
                                 switch(20000, 0, "R", 20) + switch(25000, 20, "S", 0)))
        scope = "--from", "5ms", "--to", "25ms"
        self.cli("convert", "t", *scope, "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.loads(name, *scope), [(0, 0), (5 * MS, 0.25)])

    def test_the_busiest_cpu_comes_first(self):
        self.write("t", switch(0, 0, "R", 10) + switch(0, 0, "R", 11, cpu=1)
                   + switch(1000, 10, "S", 0) + switch(4000, 11, "S", 0, cpu=1))
        cpus = json.loads(self.cli("analyze", "--json", "t").stdout)["cpus"]
        self.assertEqual([cpu["cpu"] for cpu in cpus], ["CPU 1", "CPU 0"])

    def test_the_cpu_time_of_a_process_may_pass_64_bits(self):
        end = 9 * 10**15
        self.write("t", switch(0, 0, "R", 10) + switch(0, 0, "R", 11, cpu=1)
                   + switch(end, 10, "S", 0) + switch(end, 11, "S", 0, cpu=1))
        [process] = json.loads(self.cli("analyze", "--json", "t").stdout)["cpu_by_process"]
        self.assertEqual(process["running"], 2 * end * 1000)


class Saving(SystemTest):
    def test_nothing_drawn_is_lost(self):
        expected = self.rows(self.write("t", FRAME))
        for name in "t.json", "t.html":
            self.assertEqual(self.cli("convert", "t", "-o", name).returncode, 0)
            self.assertEqual(self.rows(name), expected)
        self.assertIn("sched_switch: prev_comm=app", json.loads(
            (self.folder / "t.json").read_text())["systemTraceEvents"])

    def test_a_task_named_like_a_comment_keeps_its_events(self):
        expected = self.rows(self.write("t", FRAME.replace("app-10", "# process 1 a-10")))
        self.cli("convert", "t", "-o", "t.json")
        self.assertIn("tap", [row.get("name") for row in expected])
        self.assertEqual(self.rows("t.json"), expected)

    def test_an_end_does_not_reach_into_another_block(self):
        self.write("t", systrace(mark(1, 10, "B|10|open") + mark(9, 10, "I|10|last"),
                                 mark(2, 10, "E") + mark(3, 10, "B|10|own") + mark(4, 10, "E")))
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.assertEqual(self.spans("interval", name, "name", "duration"),
                             [("open", 8000), ("own", 1000)])

    def test_two_machines_stay_apart(self):
        self.cli("convert", self.write("a", FRAME), self.write("b", FRAME), "-o", "t.json")
        self.assertEqual(len(set(self.spans("sched", "t.json", "cpu", "tid", "start"))), 8)
        self.assertEqual(len(set(self.spans("interval", "t.json", "pid", "name", "duration"))), 4)
        self.assertEqual(self.spans("sched", "t.json", "process"),
                         [(row["process"],) for row in self.of_kind("sched", "a", "b")])

    def test_a_machine_that_joins_saved_ones_stays_apart(self):
        self.cli("convert", self.write("a", FRAME), self.write("b", FRAME), "-o", "two.json")
        for files in ("two.json", "a"), ("a", "two.json"), ("two.json", "two.json"):
            self.cli("convert", *files, "-o", "more.json")
            before, after = (sorted((row["pid"], row["start"], row["duration"], row["state"])
                                    for row in self.of_kind("state", *source))
                             for source in (files, ["more.json"]))
            self.assertEqual(after, before, files)

    def test_a_machine_takes_pids_above_the_largest(self):
        files = (self.write("a", FRAME), self.write("b", FRAME),
                 self.write("c", json.dumps([{**CHROME, "pid": 10 ** 9}])))
        self.cli("convert", *files, "-o", "t.json")
        self.assertEqual(sorted(self.spans("interval", "t.json", "pid", "name")),
                         sorted((row["pid"], row["name"])
                                for row in self.of_kind("interval", *files)))

    def test_unfinished_markers_end_with_their_machine(self):
        self.write("a", mark(1, 10, "B|10|open") + mark(9, 10, "I|10|last"))
        self.write("b", mark(500, 10, "B|10|later") + mark(520, 10, "I|10|last"))
        for *files, name, lengths in (("a", "b", "1.json", [8, 20]), ("b", "a", "2.html", [8, 20]),
                                      ("1.json", "3.json", [8, 20]),
                                      ("b", "1.json", "--offset", "1s", "4.json", [8, 20, 20]),
                                      ("b", "1.json", "--align-start", "6.json", [8, 20, 20]),
                                      ("1.json", "2.html", "5.json", [8, 8, 20, 20])):
            self.cli("convert", *files, "-o", name)
            self.assertEqual(sorted(self.spans("interval", name, "duration")),
                             [(length * 1000,) for length in lengths], name)

    def test_a_range_of_markers_alone_keeps_their_lengths(self):
        self.write("a", mark(1, 10, "B|10|first") + mark(30, 10, "I|10|last"))
        self.write("b", json.dumps({
            "traceEvents": [{**CHROME, "ph": "B", "ts": 90}, {**CHROME, "tid": 9, "ts": 100}],
            "systemTraceEvents": mark(1, 10, "B|10|open") + mark(20, 10, "I|10|last")}))
        for files, lengths in (["b"], [(199000,)]), (["a", "b"], [(29000,), (199000,)]):
            self.cli("convert", *files, "--from", "2us", "--to", "5us", "-o", "t.json")
            self.assertEqual(self.spans("interval", "t.json", "duration"), lengths)

    def test_a_shorter_machine_ends_where_it_did(self):
        running = "".join(FRAME.splitlines(keepends=True)[:-1])
        files = self.write("a", running), self.write("b", running), "--offset", "1s"
        self.cli("convert", *files, "-o", "t.json")
        for kind in "sched", "state":
            before, after = (sorted((row["start"], row["duration"], row["thread"])
                                    for row in self.of_kind(kind, *source))
                             for source in (files, ["t.json"]))
            self.assertEqual(after, before)


class Report(SystemTest):
    def test_it_names_who_ran_and_who_waited(self):
        report = json.loads(self.cli("analyze", "--json", self.write("t", FRAME)).stdout)
        self.assertEqual([(row["process"], row["running"]) for row in report["cpu_by_process"]],
                         [("app", 7 * MS), ("a:b [1]", 3 * MS)])
        self.assertEqual([(row["duration"], row["cause"]) for row in report["cpu_waits"]],
                         [(4 * MS, "Woken by io pool-1 (app)"), (2 * MS, "Lost its CPU to app")])
        self.assertEqual(report["cpus"][0]["busy"], 10 * MS)

    def test_a_cpu_slice_passes_a_filter_with_its_thread(self):
        self.write("t", FRAME)
        for text, busy in ('lane:"io pool"', 3), ('-lane:"io pool"', 7), ('lane:"CPU 0"', 10):
            report = json.loads(self.cli("analyze", "--json", "t", "--filter", text).stdout)
            self.assertEqual(sum(cpu["busy"] for cpu in report["cpus"]), busy * MS, text)

    def test_matching_states_keep_the_lane_that_names_them(self):
        def height(text):
            self.cli("render", "t", "--filter", text, "-o", "p.png")
            return (self.folder / "p.png").read_bytes()[20:24]

        marker = self.of_kind("interval", self.write("t", FRAME))[0]["name"]
        self.assertEqual(height("Running"), height(f'Running OR name="{marker}"'))

    def test_it_follows_the_scope_and_can_be_compared(self):
        report = json.loads(self.cli("analyze", "--json", self.write("t", FRAME), "--from", "4ms",
                                     "--lanes", "io pool").stdout)
        self.assertEqual([(row["thread"], row["running"]) for row in report["cpu_by_thread"]],
                         [("io pool-1", 2 * MS)])
        self.write("u", FRAME.replace("0.006000", "0.008000"))
        self.assertRegex(self.cli("diff", "t", "u").stdout, r"\+2 ms +3 ms → 5 ms .*io pool-1")


if __name__ == "__main__":
    main()
