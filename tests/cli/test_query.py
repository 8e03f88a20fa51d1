"""spanlane-cli query: Perfetto's tables, the manual's examples, and that it only reads."""

import json
import re

import support

KERNEL_TEXT = """\
# tracer: nop
  <idle>-0 (-----) [000] d..2 1.000000: sched_wakeup: comm=ui pid=7 prio=120 target_cpu=000
  <idle>-0 (-----) [000] d..2 1.000300: sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 \
prev_state=R ==> next_comm=ui next_pid=7 next_prio=120
  ui-7 (    7) [000] ...1 1.000400: tracing_mark_write: B|7|draw
  ui-7 (    7) [000] ...1 1.000500: tracing_mark_write: E|7
  ui-7 (    7) [000] d..2 1.000600: cpu_frequency: state=900 cpu_id=0
  ui-7 (    7) [000] d..2 1.001300: sched_switch: prev_comm=ui prev_pid=7 prev_prio=120 \
prev_state=S ==> next_comm=swapper next_pid=0 next_prio=120
"""


def bar(name, ts, dur, pid=1, tid=1, **more):
    return {"ph": "X", "name": name, "ts": ts, "dur": dur, "pid": pid, "tid": tid, **more}


def kernel(ts, dur, stream):
    return bar("gemm", ts, dur, 0, stream, cat="kernel", args={"stream": stream, "grid": [4, 1]})


EVENTS = [
    {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "app"}},
    {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1, "args": {"name": "main"}},
    bar("step", 0, 100, tdur=40, args={"on": True, "x": {"y": 1.5}, "s": "é", "none": None}),
    bar("launch", 10, 5), bar("step", 130, 10),
    {"ph": "i", "name": "tick", "ts": 12, "pid": 1, "tid": 1},
    {"ph": "B", "name": "open", "ts": 135, "pid": 1, "tid": 2},
    {"ph": "b", "name": "job", "cat": "a", "id": 1, "ts": 5, "pid": 1, "tid": 1},
    {"ph": "e", "name": "job", "cat": "a", "id": 1, "ts": 8, "pid": 1, "tid": 1},
    kernel(30, 1, 7), kernel(40, 1, 7), kernel(50, 10, 8),
    {"ph": "s", "name": "f", "id": 1, "ts": 11, "pid": 1, "tid": 1},
    {"ph": "f", "bp": "e", "name": "f", "id": 1, "ts": 30, "pid": 0, "tid": 7},
    {"ph": "C", "name": "heap", "ts": 1, "pid": 1, "args": {"used": 2.5}},
    {"ph": "C", "name": "heap", "ts": 9, "pid": 1, "args": {"used": 4}},
]


class Query(support.CliTest):
    def setUp(self):
        super().setUp()
        self.write("t.json", EVENTS)
        self.write("t.txt", KERNEL_TEXT)

    def ask(self, sql, *more, **options):
        done = self.cli("query", sql, *(more or ["t.json"]), "--json", **options)
        return json.loads(done.stdout)["rows"]

    def test_slices(self):
        self.assertEqual(self.ask(
            "select s.name, s.ts, s.dur, s.depth, p.name, s.self_dur, s.thread_dur, s.category "
            "from slice s left join slice p on p.id = s.parent_id "
            "where s.lane = 'main' order by 2"),
            [["step", 0, 100000, 0, None, 95000, 40000, None],
             ["launch", 10000, 5000, 1, "step", 5000, None, None],
             ["tick", 12000, 0, 2, "launch", 0, None, None],
             ["step", 130000, 10000, 0, None, 10000, None, None]])
        self.assertEqual(self.ask("select dur from slice where name = 'open'"), [[-1]])
        listed = [[row["id"], row["parent"]] for row in self.rows("t.json") if "parent" in row]
        self.assertEqual(self.ask("select id, parent_id from slice"), sorted(listed))

    def test_tracks(self):
        self.assertEqual(self.ask(
            "INCLUDE PERFETTO MODULE slices.with_context; select thread_name, tid, process_name, "
            "pid, is_main_thread from thread_slice where name = 'launch';"),
            [["main", 1, "app", 1, 1]])
        self.assertEqual(self.ask("select name, pid from process_slice"), [["job", 1]])
        self.assertEqual(self.ask("select name, ts, value from counters"),
                         [["heap used", 1000, 2.5], ["heap used", 9000, 4]])
        self.assertEqual(self.ask("select name, value, cpu from counter join cpu_counter_track t "
                                  "on t.id = track_id", "t.txt"), [["cpufreq", 900, 0]])
        self.assertEqual(self.ask("select state, s.dur, cpu from thread_state s join thread_slice "
                                  "using (utid) where s.dur > 0", "t.txt"),
                         [["R", 300000, None], ["Running", 1000000, 0]])

    def test_arguments(self):
        self.assertEqual(self.ask("select key, int_value, real_value, string_value from slice "
                                  "join args using (arg_set_id) where ts = 0"),
                         [["args.on", 1, None, None], ["args.x.y", None, 1.5, None],
                          ["args.s", None, None, "é"]])
        self.assertEqual(self.ask("select extract_arg(id, 'args.x'), extract_arg(id, 'args.x.y'), "
                                  "extract_arg(id, 'args.no'), extract_arg(99, 'args.s') "
                                  "from slice where ts = 0"), [['{"y":1.5}', 1.5, None, None]])
        self.write("many.json", [bar("a", 0, 1, args={f"k{i}": i for i in range(40)})])
        self.assertEqual(self.ask("select sum(extract_arg(arg_set_id, key)) from args",
                                  "many.json"),
                         [[780]])

    def test_an_index_gives_what_a_scan_gives(self):
        """A plus before a column keeps it from the index."""
        values = ["null", "'x'", "x'00'", "3", "3.5", "-0.5", "10000", "10000.0", "1e30", "'step'"]
        parts = [f"(select group_concat(id) from (select id from slice where @{column} {sign} v "
                 "order by id + 0))"
                 for column in ("id", "ts", "dur", "parent_id", "name", "track_id")
                 for sign in ("=", "<", "<=", ">", ">=")]
        sql = f"with t(v) as (values ({'), ('.join(values)})) select {', '.join(parts)} from t"
        indexed = self.ask(sql.replace("@", "").replace(" name <", " +name <").replace(" name >",
                                                                                       " +name >"))
        self.assertEqual(indexed, self.ask(sql.replace("@", "+")))
        for order in ("name", "category desc", "parent_id", "dur desc"):
            sql = f"select {order.split()[0]} from slice order by "
            self.assertEqual(self.ask(sql + order), self.ask(f"{sql}+{order}"))

    def test_joins_are_look_ups(self):
        for left, right in (("id", "parent_id"), ("parent_id", "id"), ("track_id", "id")):
            plan = self.ask("explain query plan select 1 from slice a left join slice b "
                            f"on b.{left} = a.{right}")
            self.assertRegex(plan[1][3], r"SCAN b VIRTUAL TABLE INDEX [1-9]")

    def test_scope(self):
        self.assertEqual(self.ask("select count(*), sum(dur) from slice", "t.json", "--filter",
                                  "gemm",
                                  "--from", "35us", "--lanes", "Thread 7"), [[1, 1000]])
        self.assertEqual(self.ask("select count(*) from flow", "t.json", "--filter", "gemm"), [[0]])

    def test_outputs(self):
        sql = "-- odd\nselect '=1' as 'a,\"b', null as '', -2, x'ff1b' as \"Name\", 1e999"
        self.assertEqual(self.cli("query", sql, "t.json", "--csv").stdout,
                         '"a,""b",,\'-2,Name,1e999\n\'=1,,-2,\ufffd\x1b,1e999\n')
        self.assertEqual(self.cli("query", "-", "t.json", input=sql).stdout.split(),
                         ['a,"b', "-2", "Name", "1e999", "=1", "–", "-2", "\ufffd␛", "1e999"])

    def test_it_only_reads(self):
        for sql in ("attach 'x.db' as x", "vacuum into 'x.db'", "create table a (b)", "begin",
                    "delete from slice", "pragma temp_store = file", "select load_extension('x')",
                    "create virtual table a using fts5(b)", "update sqlite_master set sql = ''"):
            with self.subTest(sql):
                self.assertIn("only reads", self.cli("query", sql, "t.json", status=1).stderr)
        self.assertIn("\n  select 1; select 2\n            ^^^^^^\n",
                      self.cli("query", "select 1; select 2", "t.json", status=1).stderr)
        self.assertIn("\n  from slic\n       ^^^^\n",
                      self.cli("query", "select 1\nfrom slic", "t.json", status=1).stderr)
        self.assertFalse((self.folder / "x.db").exists())

    def test_memory_limit(self):
        endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select i from n"
        for sql in (endless, endless + " order by -i"):
            self.assertIn("more than 20", self.cli("query", sql, "t.json", status=1,
                                                   env={"SPANLANE_MEMORY_LIMIT": "20"}).stderr)

    def test_the_manual(self):
        self.write("aie.json", [
            {"ph": "M", "name": "process_name", "pid": 1,
             "args": {"name": "core_trace for tile2,1"}},
            bar("INSTR_EVENT_0", 10, 1), bar("INSTR_EVENT_1", 60, 1, tid=2)])
        first_rows = [
            ("t.json", [0, 100000, "step", "main"]),
            ("t.json", ["step", 2, 110000, 105000]),
            ("t.json", [50000, 10000, "gemm", 2.5]),
            ("t.json", ["step", "launch", 1, 5000]),
            ("t.json", [100000, 30000, "main"]),
            ("t.json", ["args.grid", 6, 2]),
            ("t.json", [8, "[4,1]", 1, 10000]),
            ("t.json", ["launch", "gemm", 20000]),
            ("t.txt", ["ui", 7, 1000000]),
            ("t.txt", [1000000000, 300000, "ui", 7]),
            ("t.json", ["heap used", 4, 9000]),
            ("aie.json", [10, 50, "core_trace for tile2,1"]),
        ]
        manual = (support.TESTS.parent / "docs" / "queries.md").read_text("utf-8")
        for sql, (name, row) in zip(re.findall(r"```sql\n(.*?)```", manual, re.S), first_rows,
                                    strict=True):
            with self.subTest(sql):
                self.assertEqual(self.ask(sql, name)[0][-len(row):], row)


if __name__ == "__main__":
    support.main()
