"""The rules of docs/reading-traces.md."""

import json

from support import CliTest, main


def event(ph, name, ts, dur=None, **more):
    fields = {"ph": ph, "name": name, "ts": ts, "dur": dur, **more}
    return {key: value for key, value in fields.items() if value is not None}


def meta(kind, pid=0, tid=0, **args):
    return {"ph": "M", "name": kind, "pid": pid, "tid": tid, "args": args}


class Reading(CliTest):
    def read(self, content, fields, kind="interval", warns=None, options=("--unit", "ns")):
        """The fields of each listed row of a kind, in file order."""
        done = self.cli("list", self.write("t.json", content), *options)
        self.assertRegex(done.stderr, warns or r"\A\Z")
        rows = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
        return [tuple(row[key] for key in fields.split()) for row in rows if row["kind"] == kind]


class Fields(Reading):
    def test_times_are_exact(self):
        text = ('[{"ph":"X","ts":1700000000000000.123,"dur":"1.5e-3"},'
                '{"ph":"X","ts":-0.0004,"dur":2E3}]')
        self.assertEqual(self.read(text, "start duration name", options=()),
                         [(1700000000000000123, 2, ""), (0, 2000000, "")])

    def test_ids_are_numbers_or_text(self):
        tids = [1, "1", 1.0, None, 0, 2**64 - 1, -5, "main", "01"]
        events = [event("X", "a", 0, 9, tid=tid) for tid in tids]
        self.assertEqual(self.read(events, "tid thread depth"), [
            (1, "Thread 1", 0), (1, "Thread 1", 1), (1, "Thread 1", 2), (0, "Thread 0", 0),
            (0, "Thread 0", 1), (2**64 - 1, f"Thread {2**64 - 1}", 0), (-5, "Thread -5", 0),
            ("main", "main", 0), ("01", "01", 0)])

    def test_escaped_keys_and_names(self):
        text = r'[{"\u0070h":"\u0058","t\u0073":1,"dur":1,"name":"\ud83d\ude00\ud83d\n"}]'
        self.assertEqual(self.read(text, "name"), [("😀\ufffd\n",)])

    def test_the_last_metadata_wins(self):
        events = [meta("thread_name", name="old"), event("X", "a", 0, 1),
                  meta("thread_name", name="new"), meta("process_name", tid=7, name="p")]
        self.assertEqual(self.read(events, "process thread"), [("p", "new")])

    def test_other_phases_are_counted(self):
        self.write("t.json", [event("P", "a", 1), event("O", "a", 1), event("P", "a", 2), {},
                              event("X", "a", 1, 1)])
        done = self.cli("stats", "--json", "t.json")
        self.assertEqual(json.loads(done.stdout)["not_drawn"], {"O": 1, "P": 2})
        self.assertEqual(done.stderr, "")

    def test_instants(self):
        events = [event(ph, ph, 3, id=1) for ph in "iIRnTp"]
        self.assertEqual(self.read(events, "name start", "instant"), [(ph, 3) for ph in "iIRnTp"])

    def test_ai_engine_times_are_cycles(self):
        events = [event("B", "a", 0), event("E", "a", 1800),
                  meta("process_name", name="memtile_trace for tile(2,1)")]
        self.assertEqual(self.read(events, "duration", options=()), [(1800,)])
        self.assertEqual(self.read(events, "duration", options=("--clock", "1.8GHz")), [(1000,)])

    def test_snitch_instructions_count_cycles_where_ts_is_their_cycle(self):
        for times, unit in (([0, 83], "cycles"), ([0, 166], "ns")):
            self.write("t.json", [event("X", "addi", ts, 1, cat="instr", args={"cycle": cycle})
                                  for ts, cycle in zip(times, ["0", "83"])])
            self.cli("convert", "t.json", "t.json", "--offset=7", "-o", "moved.json")
            self.cli("convert", "t.json", "--from=0", "--to=1", "-o", "range.json")
            for name in "t.json", "moved.json", "range.json":
                self.assertEqual(json.loads(self.cli("stats", "--json", name).stdout)["unit"], unit)

    def test_empty_intervals_are_no_parents_and_share_a_row(self):
        events = [event("X", "step", 0, 9), *[event("X", "view", 5, 0)] * 3,
                  event("X", "next", 6, 1)]
        self.assertEqual(self.read(events, "depth"), [(0,), (1,), (1,), (1,), (1,)])

    def test_thread_time(self):
        self.write("t.json", [
            event("X", "a", 0, 100, tts=5, tdur=12.5), event("B", "b", 100, tts=17),
            event("E", None, 150, tts="60"), event("B", "open", 200, tts=70),
            event("X", "plain", 300, 1), event("b", "moves", 0, id=1, tts=1),
            event("e", "moves", 9, id=1, tid=2, tts=8)])
        self.assertEqual([row.get("cpu_time") for row in self.rows("t.json")],
                         [12500, 43000, None, None, None])
        self.assertRegex(self.cli("list", "--csv", "t.json").stdout,
                         r",args,cpu_time,.*\n.*,12500,,,,,\d,,,,\n")

    def test_clang_totals_are_no_intervals(self):
        events = [event("b", "Source", 1, cat="Source", id=0),
                  event("e", "Source", 4, cat="Source", id=0), event("X", "Frontend", 0, 10),
                  event("X", "Total Source", 0, 3, tid=9, args={"count": 1, "avg ms": 0}),
                  event("X", "Total time", 20, 3)]
        self.assertEqual(self.read(events, "name self depth"),
                         [("Source", 3, 1), ("Frontend", 7, 0), ("Total time", 3, 0)])


class Pairs(Reading):
    def spans(self, *events, warns=None):
        return self.read(list(events), "name start duration unfinished", warns=warns)

    def test_an_end_closes_the_innermost_of_its_name(self):
        self.assertEqual(self.spans(event("B", "a", 0), event("B", "a", 1), event("B", "b", 2),
                                    event("E", "a", 3), event("E", "a", 4), event("E", "b", 5)),
                         [("a", 0, 4, False), ("a", 1, 2, False), ("b", 2, 3, False)])

    def test_any_other_end_closes_the_innermost(self):
        self.assertEqual(self.spans(event("B", "a", 0), event("B", "b", 1), event("E", "x", 2),
                                    event("E", None, 3)), [("a", 0, 3, False), ("b", 1, 1, False)])

    def test_time_order_and_then_file_order(self):
        self.assertEqual(self.spans(event("E", None, 5), event("B", "b", 5), event("E", None, 5),
                                    event("B", "a", 1)), [("b", 5, 0, False), ("a", 1, 4, False)])

    def test_an_end_closes_no_x_and_nothing_on_another_thread(self):
        self.assertEqual(self.spans(event("X", "a", 0), event("B", "a", 1, tid=1),
                                    event("E", "a", 2), event("E", "a", 3), event("i", "z", 9),
                                    warns=r"\At.json:1: skipped an end event.*\(2 times\).*\n\Z"),
                         [("a", 0, 9, True), ("a", 1, 8, True)])

    def test_unfinished_intervals_end_with_their_pair_or_the_trace(self):
        self.assertEqual(self.spans(event("B", "a", 0), event("B", "b", 1), event("X", "c", 2, -1),
                                    event("E", "a", 4), event("B", "d", 5), event("i", "z", 9)),
                         [("a", 0, 4, False), ("b", 1, 3, True), ("c", 2, 2, True),
                          ("d", 5, 4, True)])


class Async(Reading):
    def test_each_part_of_the_key_keeps_pairs_apart(self):
        for other in ({"cat": "d"}, {"scope": "s"}, {"id": "0x2"}, {"name": "b"}):
            one = {"cat": "c", "id": 1, "name": "a"}
            two = {**one, **other}
            events = [event("b", ts=0, **one), event("b", ts=1, **two),
                      event("e", ts=5, **one), event("e", ts=9, **two)]
            self.assertEqual(self.read(events, "duration"), [(5,), (8,)], other)

    def test_only_local_ids_are_per_process(self):
        for scope, durations in (("local", [(5, 1), (8, 2)]), ("global", [(9, 1), (4, 2)])):
            events = [event(ph, "a", ts, pid=pid, id2={scope: "0x1"})
                      for ph, ts, pid in (("b", 0, 1), ("b", 1, 2), ("e", 5, 1), ("e", 9, 2))]
            events.insert(2, event("i", "between", 0))
            self.assertEqual(self.read(events, "duration pid"), durations)

    def test_with_a_plain_id_an_end_prefers_its_own_process(self):
        for marks, durations in (
                ([("b", 0, 1), ("b", 10, 2), ("e", 30, 1), ("e", 100, 2)], [30, 90]),
                ([("b", 0, 1), ("e", 5, 2), ("b", 10, 2), ("e", 17, 1)], [5, 7]),
                ([("b", 0, 1), ("b", 1, 2), ("e", 4, 3), ("e", 9, 2)], [9, 3])):
            events = [event(ph, "a", ts, pid=pid, id=1) for ph, ts, pid in marks]
            self.assertEqual(self.read(events, "duration"), [(time,) for time in durations])

    def test_empty_ones_at_one_time_share_a_row(self):
        events = [event(ph, "a", 5, id=number) for number in range(3) for ph in "be"]
        self.assertEqual(self.read(events, "depth"), [(0,)] * 3)

    def test_a_nameless_end_closes_the_innermost(self):
        events = [event("F", None, 9, id=1), event("F", None, 3, id=1), event("S", "a", 0, id=1),
                  event("S", "b", 1, id=1)]
        self.assertEqual(self.read(events, "name duration depth"), [("a", 9, 0), ("b", 2, 1)])

    def test_an_end_directly_after_its_begin_belongs_to_it(self):
        events = [event(ph, "a", ts, id=1) for ph, ts in zip("bebe", (0, 5, 2, 9))]
        self.assertEqual(self.read(events, "start duration"), [(0, 5), (2, 7)])

    def test_requests_are_not_children_of_each_other_or_of_the_thread(self):
        events = [event("X", "work", 0, 10), event("b", "a", 1, id=1), event("b", "a", 2, id=2),
                  event("e", "a", 3, id=2), event("e", "a", 9, id=1)]
        self.assertEqual(self.read(events, "self depth"), [(10, 0), (8, 0), (1, 1)])


class Flows(Reading):
    def flows(self, *points):
        intervals = [event("X", "outer", 0, 30), event("X", "left", 0, 10),
                     event("X", "right", 10, 10), event("X", "far", 40, 5, tid=1),
                     event("X", "later", 50, 5, tid=1)]
        return self.read(intervals + list(points), "from to", "flow")

    def test_points_bind_to_the_innermost_interval(self):
        for ts, source in ((0, "left"), (10, "right"), (20, "right"), (21, "outer"), (30, "outer")):
            self.assertEqual(self.flows(event("s", "f", ts, id=1),
                                        event("f", "f", 45, id=1, tid=1, bp="e")),
                             [(source, "far")])

    def test_a_finish_without_bp_binds_to_the_next_interval(self):
        self.assertEqual(self.flows(event("s", "f", 1, id="k"), event("f", "f", 41, id="k", tid=1)),
                         [("left", "later")])

    def test_steps_chain_and_a_start_takes_the_key_over(self):
        points = [event(ph, "f", ts, id=1, tid=int(ts > 30), bp="e")
                  for ph, ts in zip("stffsf", (1, 11, 25, 26, 41, 51))]
        self.assertEqual(self.flows(*reversed(points)),
                         [("left", "right"), *[("right", "outer")] * 2, ("far", "later")])

    def test_no_arrow_without_both_ends_under_one_key(self):
        self.assertEqual(self.flows(event("s", "f", 35, id=1), event("f", "f", 40, id=1, tid=1),
                                    event("s", "f", 1, id=2), event("f", "g", 40, id=2, tid=1),
                                    event("f", "f", 40, id=2, tid=1, cat="c")), [])

    def test_bind_id(self):
        self.assertEqual(self.flows(event("X", "a", 60, 1, bind_id="0x1", flow_out=True),
                                    event("B", "b", 62, bind_id="0x1", flow_in=True, flow_out=True),
                                    event("X", "c", 64, 1, bind_id="0x1", flow_in=True, tid=1)),
                         [("a", "b"), ("b", "c")])


class Counters(Reading):
    def test_each_numeric_argument_is_a_series(self):
        events = [event("C", "n", 2, args={"a": 1.5, "b": "2", "text": "x", "list": [1]}),
                  event("C", "n", 3, args={"a": "NaN", "b": None}),
                  event("C", "n", 1, args={"a": 2**64 - 1})]
        self.assertEqual(self.read(events, "series start value", "counter"),
                         [("a", 2, 1.5), ("b", 2, 2), ("a", 1, 2**64 - 1)])


class Damage(Reading):
    def test_warnings_give_line_column_and_excerpt(self):
        text = '[\n{"ph":"i","ts":1},\n{"ph":"i","name":"a "b"","ts":2},\n{"ph":"i","ts":3}]'
        self.assertEqual(self.read(text, "start", "instant", r'\At.json:3: column 22: .*a "b"'),
                         [(1,), (3,)])

    def test_flaws_lose_nothing(self):
        for flaw, name, warns in ((b'"name":"a\x01b"', "a\x01b", "control"),
                                  (b'"name":"C:\\new\\dir"', "C:\\new\\dir", "backslash"),
                                  (b'"name":"caf\xe9"', "caf\ufffd", "UTF-8"),
                                  (b'name:"a"', "a", "no quotes"),
                                  (b'"args":{"x":-inf}', "", "not JSON")):
            text = b'[{"ph":"X","ts":1,"dur":1,%s}]' % flaw
            self.assertEqual(self.read(text, "name", warns=warns), [(name,)])

    def test_damage_around_the_events(self):
        for text in ('[INFO] {start}\n[%s]', '[,%s]', '{"traceEvents":{"traceEvents":[%s]}}',
                     '[{"traceEvents":[%s]}]', '{"a":oops oops,"traceEvents":[%s]}', '[%s]\nbye'):
            self.assertEqual(self.read(text % '{"ph":"X","ts":1,"dur":2}', "duration",
                                       warns=r"\At.json:\d+: column"), [(2,)], text)

    def test_unusable_times(self):
        for ts, warns in ((None, "no time"), ("soon", "not a number"), (1e19, "--unit ns")):
            events = [event("X", "a", ts, 1), event("X", "b", 1, 1)]
            self.assertEqual(self.read(events, "name", warns=warns), [("b",)])


if __name__ == "__main__":
    main()
