"""Perfetto's protobuf: tracks and their events."""

import gzip
import json
import random
import subprocess
import zlib
from collections import Counter

from protos import (BEGIN, CLEARED, COUNTER, END, INSTANT, NEEDS_STATE, event, field, flows, legacy,
                    message, packet, process, snapshot, span, thread, track)
from support import CliTest, main

MAIN = process(1, 7, "app") + thread(2, 7, 8, "main")


class Perfetto(CliTest):
    def items(self, data, *keys):
        return sorted(tuple(row.get(key) for key in keys or ("name", "start", "duration"))
                      for row in self.rows(self.write("t", data))
                      if row["kind"] in ("interval", "instant"))

    def of_kind(self, kind, data, *keys):
        return sorted(tuple(row[key] for key in keys) for row in self.rows(self.write("t", data))
                      if row["kind"] == kind)

    def warnings(self):
        return self.cli("stats", "t").stderr


class Framing(Perfetto):
    def test_every_container_gives_the_same(self):
        head, tail = MAIN + event(10, BEGIN, "a", 2), event(30, END, None, 2)
        zstd = subprocess.run(["zstd", "-c"], input=head, capture_output=True, check=True).stdout
        padded = b"\n" + bytes([tail[1] | 128, 128, 128, 0]) + tail[2:]
        for data in (head + tail, gzip.compress(head + tail), head + padded,
                     field(1, field(50, zlib.compress(head))) + tail,
                     field(1, field(133, zstd)) + field(1, field(50, zlib.compress(tail))),
                     head + packet(_900=b"?", _901=1.5) + tail):
            self.assertEqual(self.items(data), [("a", 10, 20)])
            self.assertEqual(self.warnings(), "")

    def test_a_first_packet_that_is_longer_than_the_head(self):
        dice = random.Random(1)
        inner = MAIN + b"".join(event(i, INSTANT, dice.randbytes(40).hex(), 2) for i in range(3000))
        self.assertEqual(len(self.items(field(1, field(50, zlib.compress(inner))))), 3000)

    def test_text_that_starts_with_a_newline_stays_text(self):
        text = '\n{"traceEvents": [{"ph": "X", "name": "a", "ts": 1, "dur": 2}]}' + " " * 64 + "\n"
        self.assertEqual(self.items(text), [("a", 1000, 2000)])

    def test_what_is_not_drawn_is_counted_by_name(self):
        self.write("t", MAIN + span(1, 2, "a", 2) + packet(1, _76=b"") * 2 + packet(1, _777=b"")
                   + packet(_33=b"") + legacy(1, "O", "object") + event(3, END, None, 2))
        self.assertEqual(json.loads(self.cli("stats", "--json", "t").stdout)["not_drawn"],
                         {"frame_timeline_event": 2, "packet_777": 1, "legacy_phase_O": 1,
                          "end_without_begin": 1})
        self.assertIn("is not drawn (5 times)",
                      self.cli("convert", "t", "-o", "t.json").stderr)
        self.assertIn("mostly heap_graph",
                      self.cli("stats", self.write("h", packet(1, _56=b"") * 3), status=1).stderr)


class Sequences(Perfetto):
    def test_interning_clearing_and_loss(self):
        def use(time, sequence, name=None, flags=NEEDS_STATE, **outer):
            names = name and message(_2=message(_1=1, _2=name), _3=message(_1=1, _2=name + "!"))
            return event(time, INSTANT, None, 2, sequence, {"flags": flags, "_12": names, **outer},
                         _10=1, _4=message(_1=1, _4=time))

        self.assertEqual(self.items(
            MAIN + use(1, 1, "never valid") + use(2, 1, "a", CLEARED, _42=1)
            + use(3, 2, "b", CLEARED) + use(4, 1) + use(5, 2, _42=1) + use(6, 2)
            + use(7, 1, "c", CLEARED) + use(8, 1), "start", "name", "args"),
            [(2, "a", {"a!": 2}), (3, "b", {"b!": 3}), (4, "a", {"a!": 4}), (7, "c", {"c!": 7}),
             (8, "c", {"c!": 8})])
        self.assertRegex(self.warnings(), r"which were lost \(3 times\)")

    def test_sequences_keep_their_own_names_and_id_0_is_none(self):
        def names(sequence, text):
            return packet(None, sequence, CLEARED,
                          _12=message(_2=[message(_1=0, _2="zero"), message(_1=1, _2=text)]))

        self.assertEqual(self.items(
            MAIN + names(1, "a") + names(257, "b") + event(1, BEGIN, None, 2, 1, _10=1)
            + event(2, BEGIN, None, 2, 257, _10=1) + event(3, END, None, 2, 257)
            + event(4, END, None, 2, 257)), [("a", 1, 3), ("b", 2, 1)])

    def test_clocks(self):
        def at(time, clock, sequence=1):
            return event(time, INSTANT, f"{clock}", 2, sequence, {"_58": clock})

        self.assertEqual(self.items(
            MAIN + at(150, 3) + snapshot((64, 5, 1, 1000), (3, 100)) + at(2, 64)
            + packet(1, _58=64, _60=message(_1=9)) + at(700, 3) + at(4, 64) + at(1, 64, 2)
            + snapshot((3, 100), (6, 1100)) + snapshot((3, 500), (6, 2500)) + at(40, 3)
            + at(2 ** 53 + 1, 6), "name", "start"),
            [("3", 1040), ("3", 1150), ("3", 2700), ("6", 2 ** 53 + 1), ("64", 4100), ("64", 9100)])
        self.assertIn("no snapshot ties", self.warnings())

    def test_the_primary_clock_and_old_deltas(self):
        self.assertEqual(self.items(
            snapshot((3, 0), (6, 5000), primary=3) + packet(_44=message(_1=1, _2=2, _6=10, _7=1))
            + legacy(None, "B", "a", _1=5, _2=1) + legacy(None, "E", _1=7, _2=3)
            + event(6000, INSTANT, "b", outer={"_58": 6}), "name", "start", "tid", "cpu_time"),
            [("a", 15000, 2, 3000), ("b", 1000, 2, None)])


class Tracks(Perfetto):
    def test_lanes_are_named_after_the_tree(self):
        self.assertEqual(self.items(
            b"".join(event(uuid, INSTANT, "e", uuid) for uuid in range(1, 10)) + MAIN
            + thread(2, 9, 9) + track(3, "io", 2) + track(4, "disk", 3) + track(5, None, 1)
            + track(6, "top") + track(7, "x", 1, _15=2) + track(8, "x", 1, _15=2),
            "start", "process", "thread"),
            [(1, "app", "Events"), (2, "app", "main"), (3, "app", "main / io"),
             (4, "app", "main / io / disk"), (5, "app", "e"), (6, "Global", "top"),
             (7, "app", "x"), (8, "app", "x (2)"), (9, "Global", "e")])

    def test_namesakes_share_a_lane_and_pair_apart(self):
        self.assertEqual(self.items(
            MAIN + track(3, "q", 1) + track(4, "q", 1) + span(0, 100, "a", 3) + span(10, 50, "b", 4)
            + span(20, 30, "c", 4), "name", "thread", "self"),
            [("a", "q", 100), ("b", "q", 30), ("c", "q", 10)])

    def test_an_end_closes_what_fits_and_cuts_what_is_inside(self):
        self.assertEqual(self.items(
            MAIN + event(0, BEGIN, "open", 2) + event(1, BEGIN, "a", 2, _22="x")
            + event(2, BEGIN, "b", 2, _22="y") + event(3, END, "other", 2)
            + event(5, END, None, 2, sequence=2, _22="x") + event(9, INSTANT, "last", 2),
            "name", "duration", "unfinished"),
            [("a", 4, False), ("b", 3, False), ("last", None, None), ("open", 9, True)])

    def test_counters_and_thread_time(self):
        defaults = {"flags": CLEARED, "_59": message(_11=message(_11=2, _31=[3, 4]))}
        data = (MAIN + track(3, None, 2, _8=message(_1=1, _4=1000, _5=1))
                + event(10, BEGIN, "a", outer=defaults, _12=[5, 1],
                        _4=message(_10="value", _4=99))
                + event(9000, END, _12=bytes([2, 3]))
                + event(9500, COUNTER, None, 4, outer=defaults, _30=-4)
                + event(9600, COUNTER, None, 5, _44=0.1)
                + track(4, "bytes", 1, _8=message(_4=10, _5=1)) + track(5, "load", 1, _8=b""))
        self.assertEqual(self.of_kind("counter", data, "start", "name", "value"),
                         [(10, "bytes", 10), (9000, "bytes", 40), (9500, "bytes", -40),
                          (9600, "load", 0.1)])
        self.assertEqual(self.items(data, "cpu_time"), [(2000,)])

    def test_flows(self):
        self.assertEqual(self.of_kind(
            "flow", MAIN + span(50, 60, "d", 2, **flows(47, 1)) + span(0, 9, "a", 2, _36=[1, 2])
            + span(10, 19, "b", 2, **flows(47, 1)) + span(30, 39, "c", 2, **flows(48, 1, 2))
            + event(70, BEGIN, "e", 2) + event(80, END, None, 2, _42=1), "from", "to"),
            [("a", "b"), ("a", "c"), ("b", "c"), ("d", "e")])

    def test_legacy_phases(self):
        data = (MAIN + legacy(1000, "X", "x", inner={"_3": 5, "_4": 2, "_8": 4, "_13": 2})
                + legacy(0, "S", "s", inner={"_6": 1}) + legacy(10, "S", "s", inner={"_6": 2})
                + legacy(20, "F", "s", inner={"_6": 1}) + legacy(40, "F", "s", inner={"_6": 2})
                + legacy(7000, "I", "i", inner={"_19": 9, "_8": 4, "_13": 1}))
        self.assertEqual(self.items(data, "name", "duration", "thread", "cpu_time"),
                         [("i", None, "Thread 9", None), ("s", 20, "s", None),
                          ("s", 30, "s", None), ("x", 5000, "main", 2000)])
        self.assertEqual(self.of_kind("flow", data, "from", "to"), [("x", "i")])


class Arguments(Perfetto):
    def test_every_kind_of_value(self):
        nested = message(_1=1, _2="k", _3=message(_1=2, _4=[message(_5=-1), message(_8="s")]))
        values = [message(_2=1), message(_3=2 ** 64 - 1), message(_4=-5), message(_5=0.5),
                  message(_6=b"<b>\xff"), message(_7=255), message(_9='{"a": [1, 2]}'),
                  message(_9='1, "x": 2'), message(_8=nested), b"",
                  message(_11=message(_10="e", _12=[message(_4=1), message(_4=2)]))]
        (args,), = self.items(
            MAIN + event(0, BEGIN, "a", 2, _33=message(_2="f.c", _3="f", _4=3),
                         _4=[message(_10=f"{i}") + value for i, value in enumerate(values)])
            + event(5, END, None, 2, _4=message(_10="0", _2=0)), "args")
        self.assertEqual(args, {
            "source": "f, f.c:3", "0": False, "1": 2 ** 64 - 1, "2": -5, "3": 0.5, "4": "<b>\ufffd",
            "5": "0xff", "6": {"a": [1, 2]}, "7": '1, "x": 2', "8": {"k": [-1, "s"]}, "9": None,
            "10": {"e": [1, 2]}})

    def test_a_producer_describes_its_own_fields(self):
        own = message(
            _2="p", _5=message(_1="Mode", _2=message(_1="FAST", _2=2)),
            _4=message(_1="Job", _2=[message(_1="mode", _3=1, _5=14, _6=".p.Mode"),
                                     message(_1="steps", _3=2, _5=17)]),
            _7=message(_1="job", _2=".perfetto.protos.TrackEvent", _3=1000, _5=11, _6=".p.Job"))
        self.assertEqual(self.items(
            MAIN + event(0, INSTANT, "a", 2, _1000=message(_1=2, _2=[1, 4]), _1001=message(_1="t"))
            + packet(_72=message(_1=message(_1=own))), "args"),
            [({"job": {"mode": "FAST", "steps": [-1, 2]}, "field_1001": {"1": "t"}},)])


def random_trace(dice):
    """Its packets, and the name, start and duration of each slice, which is None if unfinished."""
    names = message(_2=[message(_1=step + 1, _2=f"step {step}") for step in range(60)])
    head = b"".join(packet(None, sequence, CLEARED, _12=names) for sequence in (1, 2, 3))
    descriptors = [MAIN, thread(3, 7, 9), track(4, "q", 1), track(5, "q", 1), track(6, "own", 2)]
    chunks, slices = [], []
    for uuid in range(2, 7):
        time, stack = 0, []
        for step in range(dice.randint(2, 60)):
            time += dice.randint(1, 9)
            if stack and dice.random() < 0.5:
                start, name = stack.pop()
                slices.append((name, start, time - start))
                chunks.append(event(time, END, None, uuid, dice.randint(1, 3)))
            elif dice.random() < 0.5:
                stack.append((time, f"step {step}"))
                chunks.append(event(time, BEGIN, None, uuid, dice.randint(1, 3), _10=step + 1))
            else:
                stack.append((time, f"{uuid}.{step}"))
                chunks.append(event(time, BEGIN, stack[-1][1], uuid, dice.randint(1, 3),
                                    _4=message(_10="n", _4=step), **flows(47, dice.randint(1, 40))))
        slices += [(name, start, None) for start, name in stack]
    chunks += descriptors
    dice.shuffle(chunks)
    return head + b"".join(chunks), slices


class Properties(Perfetto):
    def comparable(self, *arguments):
        return Counter(json.dumps({**row, "tid": 0, "depth": 0}) for row in self.rows(*arguments))

    def test_any_order_pairs_alike_and_saves_whole(self):
        for seed in range(15):
            data, slices = random_trace(random.Random(seed))
            with self.subTest(seed=seed):
                found = self.items(data, "name", "start", "duration", "unfinished")
                self.assertCountEqual([(name, start, None if unfinished else duration)
                                       for name, start, duration, unfinished in found], slices)
                self.assertEqual(self.cli("list", "t").stdout,
                                 self.cli("list", "t", env={"SPANLANE_THREADS": "1"}).stdout)
                for name in "t.json", "t.html":
                    self.cli("convert", "t", "-o", name)
                    self.assertEqual(self.comparable(name), self.comparable("t"))

    def test_a_range_and_two_files(self):
        self.write("t", MAIN + span(0, 10, "a", 2, _36=1) + span(20, 30, "b", 2, _36=1)
                   + span(40, 50, "c", 2, _36=1))
        self.cli("convert", "t", "--from", "15ns", "-o", "part.json")
        self.assertEqual([row["name"] for row in self.rows("part.json")], ["b", "c", "b"])
        self.cli("convert", "t", "part.json", "t", "-o", "all.json")
        self.assertEqual(Counter(row["kind"] for row in self.rows("all.json")),
                         {"interval": 8, "flow": 5})

    def test_real_time_places_snapdragon_counters(self):
        self.write("t", snapshot((6, 1000), (1, 1_700_000_000_000_001_000)) + MAIN
                   + span(0, 9000, "a", 2))
        self.write("c.csv", "Process,Metric,TimestampRaw,Value\nGlobal,GPU,1700000000000005,3\n")
        self.cli("convert", "t", "-o", "t.json")
        for name in "t", "t.json":
            self.cli("merge", "c.csv", name, "m.json")
            self.assertEqual([row["start"] for row in self.rows("m.json")
                              if row["kind"] == "counter"], [5000])


class Owners(Perfetto):
    def test_only_siblings_share_a_lane(self):
        tracks = b"".join(track(10 * side + i, name, 10 * side + i - 1 if i else 1)
                          for side in (1, 2) for i, name in enumerate([f"top{side}", *"xyz"]))
        self.assertEqual(self.items(MAIN + tracks + span(1, 5, "a", 13) + span(2, 6, "b", 23),
                                    "name", "thread"), [("a", "x / y / z"), ("b", "x / y / z (2)")])

    def test_a_pid_that_is_used_again_keeps_both_names(self):
        again = process(3, 7, "tool") + thread(4, 7, 8, "other") + span(10, 15, "b", 4)
        self.assertEqual(self.items(MAIN + span(1, 5, "a", 2) + again + MAIN, "process", "thread"),
                         [("app, tool", "main, other")] * 2)
        self.assertEqual(self.items(MAIN + span(1, 5, "a", 2) + process(1, 7, "new"), "process"),
                         [("new",)])

    def test_a_process_with_pid_0_keeps_its_name(self):
        self.assertEqual(self.items(process(1, 0, "kernel") + track(9, "g") + span(1, 5, "b", 9),
                                    "process"), [("kernel",)])

    def test_a_callstack_is_an_argument(self):
        interned = message(_5=message(_1=1, _2="main"), _7=message(_1=1, _2=[1, 2]),
                           _6=[message(_1=1, _2=1), message(_1=2, _4=255)])
        data = (packet(flags=CLEARED, _12=interned) + MAIN + event(1, INSTANT, "a", 2, _56=1)
                + event(2, INSTANT, "b", 2, _55=message(_1=[message(_1="f"), message(_1="g")])))
        self.cli("convert", self.write("t", data), "-o", "t.json")
        events = json.loads((self.folder / "t.json").read_text())["traceEvents"]
        self.assertEqual([each["args"] for each in events if each["ph"] != "M"],
                         [{"callstack": "main › 0xff"}, {"callstack": "f › g"}])


if __name__ == "__main__":
    main()
