"""Perfetto's protobuf: the kernel's events."""

import json
import random
from collections import Counter

from protos import (BEGIN, END, bundle, event, kernel, marker, message, packed, packet, switch,
                    thread)
from support import CliTest, main

TREE = packet(_2=message(_1=[message(_1=10, _2=1, _3=["com.app", "-x"]),
                             message(_1=20, _2=1, _3="system"), message(_1=5, _2=2, _3="sugov:0")],
                         _2=message(_1=11, _2="worker", _3=10)))


def compact(cpu, switches=(), wakings=(), **fields):
    """A switch is a time, the state that it leaves and a tid; a waking is a time and a tid."""
    def deltas(rows):
        return packed(row[0] - before[0] for row, before in zip(rows, [(0,), *rows]))

    tids = sorted({row[-1] for row in [*switches, *wakings]})
    return bundle(cpu, _4=message(
        _5=[f"t{tid}" for tid in tids], _1=deltas(switches), _2=packed(row[1] for row in switches),
        _3=packed(row[2] for row in switches), _6=packed(tids.index(row[2]) for row in switches),
        _7=deltas(wakings), _8=packed(row[1] for row in wakings),
        _11=packed(tids.index(row[1]) for row in wakings)), **fields)


STORY = (compact(0, [(500, 2, 11), (900, 256, 5), (950, 128, 0)], [(700, 10)])
         + compact(0, [(100, 0, 20), (200, 1, 10)])
         + bundle(0, marker(250, 10, "B|10|draw"), marker(260, 10, "C|10|frames|3"),
                  marker(510, 11, "S|10|load|1"), marker(520, 11, "S|10|load|1"),
                  marker(600, 11, "F|10|load|1"), marker(610, 11, "free text"),
                  kernel(620, 11, 11, _1=300000, _2=1), kernel(630, 11, 13, _1=2 ** 32 - 1, _2=0),
                  kernel(640, 11, 50), kernel(650, 11, 235, _1=12, _2="child", _3=0x10000))
         + bundle(1, switch(800, 0, 0, 10), marker(850, 10, "E"), switch(860, 10, 1, 12),
                  switch(1000, 12, 16, 0)) + TREE)


class System(CliTest):
    def pick(self, name, kind, *keys):
        return sorted(tuple(row.get(key) for key in keys) for row in self.rows(name)
                      if row["kind"] == kind)

    def test_compact_and_plain_scheduling(self):
        self.write("t", STORY)
        self.assertEqual(self.pick("t", "sched", "start", "duration", "cpu", "tid", "process"),
                         [(200, 300, 0, 10, "com.app"), (500, 400, 0, 11, "com.app"),
                          (800, 60, 1, 10, "com.app"), (860, 140, 1, 12, "com.app"),
                          (900, 50, 0, 5, "[sugov:0]")])
        states = self.pick("t", "state", "tid", "start", "state")
        self.assertEqual([row[1:] for row in states if row[0] == 10],
                         [(200, "running"), (500, "blocked"), (700, "runnable"), (800, "running"),
                          (860, "sleeping")])
        for row in (11, 900, "runnable"), (5, 950, "sleeping"), (12, 1000, "other"):
            self.assertIn(row, states)
        self.assertIn("Woken by t11", self.cli("analyze", "t").stdout)

    def test_markers_and_counters(self):
        self.write("t", STORY)
        self.assertEqual(self.pick("t", "interval", "name", "duration", "pid", "args"),
                         [("draw", 600, 10, {}), ("load", 90, 10, {"cookie": 1})])
        self.assertEqual(self.pick("t", "instant", "args"), [({"message": "free text"},)])
        self.assertEqual(self.pick("t", "counter", "name", "value", "cpu"),
                         [("cpu_frequency", 300000, 1), ("cpu_idle", -1, 0), ("frames", 3, None)])
        self.assertEqual(json.loads(self.cli("stats", "--json", "t").stdout)["not_drawn"],
                         {"binder_transaction": 1, "ftrace_before_start": 1})

    def test_saving_keeps_what_is_drawn(self):
        def comparable(*arguments):
            return Counter(json.dumps({**row, "tid": row["tid"] if row["kind"] in ("sched", "state")
                                       else 0}) for row in self.rows(*arguments))

        self.cli("convert", self.write("t", STORY), "-o", "t.json")
        self.assertEqual(comparable("t.json"), comparable("t"))
        self.assertIn("sched_switch: prev_comm=t10",
                      json.loads((self.folder / "t.json").read_text())["systemTraceEvents"])
        self.cli("convert", "t", "--from", "855ns", "--to", "920ns", "-o", "part.json")
        self.assertEqual(self.pick("part.json", "sched", "start", "tid"),
                         [(855, 10), (855, 11), (860, 12), (900, 5)])

    def test_a_saved_part_keeps_the_length_of_an_unfinished_marker(self):
        self.write("t", TREE + bundle(0, switch(100, 0, 0, 10), marker(200, 10, "B|10|open"),
                                      marker(300, 10, "S|10|open too|1"), switch(400, 10, 1, 0),
                                      kernel(9000, 0, 11, _1=300000, _2=0)))
        for scope in ["--from", "350ns"], ["--lanes", "app|CPU"], ["--filter", "open"]:
            for saved in "part.json", "part.html":
                self.cli("convert", "t", *scope, "-o", saved)
                self.assertEqual(self.pick(saved, "interval", "name", "duration", "unfinished"),
                                 [("open", 8800, True), ("open too", 8700, True)], scope)

    def test_saving_keeps_any_tid_and_name(self):
        for tid, name in ((10 ** 9, "t"), (2 ** 31 - 1, "id=3"), (2 ** 32 - 1, "t"),
                          (5, "a-1 [0] 1.0: b"), (5, "rapid=1")):
            self.write("t", bundle(0, kernel(10, 0, 4, _1="swapper", _5=name, _6=tid),
                                   kernel(20, tid, 4, _1=name, _2=tid, _4=1, _5="u", _6=7),
                                   kernel(30, 7, 20, _1=name, _2=tid), switch(40, 7, 1, 0)))
            self.cli("convert", "t", "-o", "t.json")
            self.assertEqual(self.pick("t.json", "sched", "start", "tid", "thread"),
                             [(10, tid, name), (20, 7, "t7")])
            self.assertEqual(self.rows("t.json"), self.rows("t"))

    def test_events_before_the_start_are_left_out(self):
        events = [switch(time, 0, 0, time) for time in (10, 20, 30, 40)]
        for data in (bundle(0, *events) + packet(15, _69=message(_2=1)),
                     bundle(0, *events) + bundle(1, _10=15) + bundle(1, _10=35)):
            self.assertEqual(self.pick(self.write("t", data), "sched", "tid"),
                             [(20,), (30,), (40,)])

    def test_a_bundle_on_another_clock(self):
        self.write("t", bundle(0, marker(10, 1, "B|1|a"), marker(30, 1, "E"), _5=2, _6=5, _7=1005))
        self.assertEqual(self.pick("t", "interval", "start", "duration"), [(1010, 20)])

    def test_markers_share_the_stack_of_their_thread_unless_it_is_apart(self):
        for apart, duration in (None, 70), (1, 80):
            self.write("t", thread(1, 5, 6, _9=apart) + event(0, BEGIN, "own", 1, _22="c")
                       + bundle(0, marker(10, 6, "B|5|marked"), marker(90, 6, "E"))
                       + event(80, END, None, 1, _22="c"))
            self.assertEqual(self.pick("t", "interval", "name", "duration"),
                             [("marked", duration), ("own", 80)])

    def test_the_launched_app_comes_first(self):
        self.write("t", TREE + bundle(0, marker(0, 20, "B|20|long"), marker(5, 10, "B|10|short"),
                                      marker(6, 10, "E"),
                                      marker(7, 20, "S|20|launching: com.app|0"),
                                      marker(900, 20, "E")))
        self.cli("convert", "t", "t", "-o", "two.json")
        names = [each["args"]["name"]
                 for each in json.loads((self.folder / "two.json").read_text())[
            "traceEvents"] if each["name"] == "process_name"]
        self.assertEqual([name.split()[0] for name in names], ["com.app", "system"] * 2)

    def test_a_second_machine_keeps_markers_with_their_threads(self):
        self.cli("convert", self.write("a", STORY), self.write("b", STORY), "-o", "t.json")
        keys = "pid", "tid", "thread"
        marked = {row[1:] for row in self.pick("t.json", "interval", "name", *keys)
                  if row[0] == "draw"}
        self.assertEqual(len(marked), 2)
        self.assertLessEqual(marked, set(self.pick("t.json", "state", *keys)))

    def test_saved_machines_join_others_whole(self):
        def threads(*names):
            """What each thread holds, and which threads share a process."""
            held, processes = {}, {}
            for row in self.rows(*names):
                if row["kind"] == "state" or (row["kind"] == "interval" and row["name"] != "load"):
                    key = row["pid"], row["process"], row["tid"]
                    held.setdefault(key, []).append(
                        (row["thread"], row["start"], row["duration"], row.get("name", "")))
            for key, rows in held.items():
                processes.setdefault(key[:2], []).append(sorted(rows))
            return sorted(sorted(each) for each in processes.values())

        def machine(dice):
            """Some threads have no known process, and their tids are pids elsewhere."""
            tids = dice.sample(range(3, 11), 5)
            data = packet(_2=message(_2=[message(_1=tid, _3=tids[0]) for tid in tids[1:3]]))
            times = sorted(dice.sample(range(100, 10000, 10), 6))
            return data + bundle(
                0, marker(times[1] + 1, tids[1], f"B|{tids[0]}|work"),
                marker(times[1] + 2, tids[1], "E"),
                *(switch(time, old, 1, new)
                  for time, old, new in zip(times, [0, *tids], [*tids, 0])), switch(10000, 0, 0, 0))

        for seed in range(12):
            dice = random.Random(seed)
            files = {name: threads(self.write(name, machine(dice))) for name in "abc"}
            for step in range(4):
                chosen = dice.choices(sorted(files), k=dice.choice([1, 2, 2, 3]))
                name = f"{step}.json"
                self.cli("convert", *chosen, "-o", name)
                files[name] = sorted(each for source in chosen for each in files[source])
                self.assertEqual(threads(name), files[name], (seed, chosen))


if __name__ == "__main__":
    main()
