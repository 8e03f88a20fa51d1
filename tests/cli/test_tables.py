import csv
import gzip
import io
import json

from support import CASES, CliTest, main

MAPPING = ["--columns", "lane=Thread,name=Task,start=Begin,end=Finish", "--unit", "ns"]

# Each format's clean table, its options, and the (lane, name, start, duration or value) in it.
TABLES = {
    "regions": (
        [["", "load", "", "größe 寂", "", "load", ""],
         [0, 454, 1327, "", "", 2080, 1003044],
         [9, "", "", 498, 866, 866, 1445]],
        [],
        [("hart_0", "load", 454, 873), ("hart_0", "load", 2080, 1000964),
         ("hart_9", "größe 寂", 498, 368), ("hart_9", "load", 866, 579)]),
    "perf": (
        [["", "0_tstart", "0_ipc", "0_tend", "1_tstart", "1_tend"],
         [0, 334, 0.25, 1454, 1454, 2000785],
         [1, 341, 0.5, 498, "", ""]],
        [],
        [("hart_0", "0", 334, 1120), ("hart_0", "1", 1454, 1999331),
         ("hart_1", "0", 341, 157)]),
    "cf4ocl": (
        [["Comms", 0, 60593, "WRITE #1"], ["Очередь", 114685, 1163927, "blur"],
         ["Comms", 2000000, 2000001, "READ"]],
        [],
        [("Comms", "WRITE #1", 0, 60593), ("Comms", "READ", 2000000, 1),
         ("Очередь", "blur", 114685, 1049242)]),
    "snapdragon": (
        [["Process", "Category", "Metric", "Timestamp", "TimestampRaw", "Value"],
         ["Global", "GPU", "Busy %", 20, 1750070999800020, 1089.5],
         ["Global", "GPU", "Busy %", 0, 1750070999800000, 7],
         ["app", "EGL", "FPS[1]", 0, 1750070999800000, 60]],
        [],
        [("Global", "Busy %", 1750070999800000000, 7),
         ("Global", "Busy %", 1750070999800020000, 1089.5),
         ("app", "FPS[1]", 1750070999800000000, 60)]),
    "mapped": (
        [["Task", "Thread", "Begin", "Finish"],
         ["=1+1", "main", 10, 2500], ["</script>", "<b>&", 1200, 3000000]],
        MAPPING,
        [("main", "=1+1", 10, 2490), ("<b>&", "</script>", 1200, 2998800)]),
}


def as_csv(rows, delimiter=",", lineterminator="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=lineterminator, **options).writerows(rows)
    return out.getvalue()


def respell(rows, spell):
    return [[cell if isinstance(cell, str) else spell(cell) for cell in row] for row in rows]


def german(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


FORMS = {
    "clean": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "crlf": lambda rows: as_csv(rows, lineterminator="\r\n"),
    "cr": lambda rows: as_csv(rows, lineterminator="\r"),
    "no last line end": lambda rows: as_csv(rows)[:-1],
    "byte-order mark": lambda rows: "\ufeff" + as_csv(rows),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "padded": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).replace(",", " ,  "),
    "no-break spaces": lambda rows: as_csv(rows).replace(",", ",\u00a0"),
    "title": lambda rows: '[Run 7] "draft\n\n' + as_csv(rows),
    "export details": lambda rows: "Exported,today\nRows,3\n" + as_csv(rows),
    "sep line": lambda rows: "sep=|\n" + as_csv(rows, "|"),
    "blank rows": lambda rows: as_csv(rows, lineterminator="\n  \n,,,\n"),
    "trailing separator": lambda rows: as_csv(rows, lineterminator=",\n"),
    "decomposed accents": lambda rows: as_csv(rows).replace("ö", "o\u0308"),
    "fractions": lambda rows: as_csv(respell(rows, lambda n: f"{n}.0" if n % 1 == 0 else n)),
    "exponents": lambda rows: as_csv(respell(rows, lambda n: f"{n:.16e}")),
    "grouped": lambda rows: as_csv(respell(rows, lambda n: f"{n:,}")),
    "decimal comma": lambda rows: as_csv(respell(rows, german), ";"),
    "grouped by spaces":
        lambda rows: as_csv(respell(rows, lambda n: german(n).replace(".", "\u202f")), ";"),
}


class TableTest(CliTest):
    def read(self, content, *options, warns=None):
        done = self.cli("list", self.write("t", content), *options)
        if warns is None:
            self.assertEqual(done.stderr, "")
        else:
            self.assertRegex(done.stderr, warns)
        return [(row.get("thread", row["process"]), row["name"], row["start"],
                 row.get("duration", row.get("value")))
                for row in map(json.loads, done.stdout.splitlines())]

    def refusal(self, content, *options, **more):
        return self.cli("list", self.write("t", content), *options, status=1, **more).stderr


class Forms(TableTest):
    def test_every_format_in_every_form(self):
        for name, (rows, options, expected) in TABLES.items():
            for form, save in FORMS.items():
                with self.subTest(format=name, form=form):
                    self.assertCountEqual(self.read(save(rows), *options), expected)

    def test_named_columns_in_any_case_and_order(self):
        for name in "perf", "snapdragon", "mapped":
            (header, *rows), options, expected = TABLES[name]
            table = [[cell.upper() for cell in header]] + rows
            with self.subTest(format=name):
                text = as_csv([row[::-1] + ["note"] for row in table])
                self.assertCountEqual(self.read(text, *options), expected)

    def test_a_row_of_totals_is_no_interval(self):
        self.assertEqual(len(self.read("q,1,5,a\nq,7,9,b\nTotal,8,14,\n", warns=":3: .*totals")), 2)
        table = "Thread,Task,Begin,Finish\nq,a,1,5\nq,b,7,9\nSumme,,8,14\n"
        self.assertEqual(len(self.read(table, *MAPPING, warns="t:4: .*totals")), 2)
        table = "Task,Thread,Begin,Finish\na,q,1,5\nb,q,7,9\n{},q,8,14\n"
        self.assertEqual(len(self.read(table.format("Total"), *MAPPING, warns="t:4: .*totals")), 2)
        for name in "c", "sum":
            self.assertEqual(len(self.read(table.format(name), *MAPPING)), 3)
        table = "Task,Thread,Begin,Finish\nSetup,q,0,5\nTotal,q,0,5\n"
        self.assertEqual(len(self.read(table, *MAPPING)), 2)

    def test_an_ambiguous_number_is_named(self):
        table = ";a;\n0;454;1.327\n"
        self.assertRegex(self.refusal(table), "t:2: “1.327”.*\n.*--decimal-mark")
        self.assertEqual(self.read(table, "--decimal-mark", "comma")[0][3], 873)
        self.assertRegex(self.refusal(',a,\n0,454,"1,327"\n'), "t:2: “1,327”")

    def test_another_encoding(self):
        table = "q\t1\t2\tgröße\n"
        self.assertEqual(self.read(table.encode("latin-1"), warns="t:1: .*--encoding")[0][1],
                         "gr\ufffd\ufffde")
        self.assertEqual(self.read(table.encode("utf-16"), "--encoding", "UTF-16")[0][1], "größe")

    def test_lines_are_counted_through_quotes_and_blocks(self):
        rows = 'q,1,2,"two\r\nlines ""é"""\r\n' * 40000
        found = self.read(rows + "q,9,3,backwards\r\n", warns="^t:80001: .*ends before")
        self.assertEqual((len(found), set(found)), (40000, {("q", 'two\r\nlines "é"', 1, 1)}))

    def test_an_unclosed_quote_swallows_nothing(self):
        self.assertEqual([row[1] for row in self.read('q,1,2,"a\nq,3,4,b\nq,5,6,"c"\n')],
                         ['"a', "b", "c"])

    def test_limits(self):
        self.assertRegex(self.refusal("q,1,2,a\n" + "," * 100000), "t:2: .*100,?000 columns")
        self.assertRegex(self.refusal("q,1,2,a\n" * 9999 + "x" * 17000000), "t:10000: .*16.0.MB")
        self.assertRegex(self.refusal("a," * 150000 + "\n"), "^t:1: .*100,?000 columns")
        self.assertRegex(self.refusal("q,1,2," + "x" * 17000000), "^t:1: .*16.0.MB")
        lanes = "".join(f"q{i},1,2,a\n" for i in range(200000))
        self.assertIn("SPANLANE_MEMORY_LIMIT",
                      self.refusal(lanes, env={"SPANLANE_MEMORY_LIMIT": "2"}))

    def test_text_before_json_is_no_table(self):
        log = "step,1,2,done\nstep,3,4,done\n"
        found = self.read(log + '[{"ph":"X","name":"a","ts":1,"dur":1}]', warns="t:1")
        self.assertEqual(found, [("Thread 0", "a", 1000, 1000)])

    def test_wrong_options(self):
        for option in "--format", "--columns", "--separator", "--decimal-mark":
            self.assertIn("“wrong”", self.cli("list", option, "wrong", "t", status=2).stderr)
        self.assertIn("TimestampRaw", self.refusal("q,1,2,a\n", "--format", "snapdragon"))


class Snitch(TableTest):
    def test_names_belong_to_pairs_in_order(self):
        expected = [("hart_3", "a", 1, 1), ("hart_3", "b", 5, 2)]
        for header in ",a,,b,", ",a,b", "a,b", ",,a,,b", "hart,a,,b,":
            with self.subTest(header=header):
                self.assertEqual(self.read(header + "\n3,1,2,5,7\n"), expected)

    def test_a_bad_pair_costs_only_itself(self):
        found = self.read(",a,,b,\n0,1,2,3,4\n1,5,,6,8\n", warns="t:3: .*missing")
        self.assertEqual(found[-1], ("hart_1", "b", 6, 2))

    def test_saved_regions_are_as_eventvis_writes_them_with_named_harts(self):
        self.cli("convert", self.write("t.csv", ",a,\n7,1200,1207\n"))
        self.assertEqual(json.loads((self.folder / "events.json").read_text()), {
            "traceEvents": [
                {"ph": "M", "name": "thread_name", "pid": 0, "tid": 7, "args": {"name": "hart_7"}},
                {"ph": "X", "name": "a", "pid": 0, "tid": 7, "ts": 1.2, "dur": 0.007}],
            "displayTimeUnit": "ns"})

    def test_the_unit_is_the_cells_and_survives_saving(self):
        self.write("t.csv", ",a,\n7,10,30\n")
        for options, start in ((["--unit", "ms"], 10**7), (["--unit", "cycles"], 10),
                               (["--unit", "cycles", "--clock", "2GHz"], 5)):
            self.cli("convert", "t.csv", *options)
            self.assertEqual(self.rows("t.csv", *options)[0]["start"], start)
            self.assertEqual(self.rows("events.json")[0]["start"], start)

    def test_perf_falls_back_to_cycles(self):
        header = ",0_start,0_tstart,0_tend,0_end,0_ipc\n"
        self.write("zero.csv", header + "0,12,0.0,0.0,40,0.5\n")
        self.assertEqual(json.loads(self.cli("stats", "--json", "zero.csv").stdout)["unit"],
                         "cycles")
        row, = self.rows("zero.csv")
        self.assertEqual((row["start"], row["duration"], row["args"]["ipc"]), (12, 28, 0.5))
        self.assertEqual(self.read(header + "0,12,0,0,40,1\n1,12,6,20,40,1\n"),
                         [("hart_0", "0", 0, 0), ("hart_1", "0", 6, 14)])

    def test_a_layout_is_refused(self):
        for layout in (',a\n"range(0,8)",1\n8,\n', ",a,b,c\n0,1,2,\n1,,1,2\n",
                       ";a;b\n__import__('os').mkdir('x');1;2\n"):
            self.assertIn("layout", self.refusal(layout))
        self.assertFalse((self.folder / "x").exists())

    def test_roi(self):
        roi = "// Licence\n" + json.dumps({
            "idle": [],
            "hart_0": [{"label": "a", "tstart": 68.0, "tend": 2**62 + 1, "attrs": {"ph": 1}}],
            "dma_9": [{"label": None, "tstart": 1, "tend": 3}, {"label": "c", "tstart": 5}]})
        expected = [("hart_0", "a", 68, 2**62 - 67), ("dma_9", "", 1, 2)]
        self.assertEqual(self.read(roi, warns="t:2: .*tend"), expected)
        self.assertEqual(self.rows("t")[0]["args"], {"ph": 1})
        self.assertEqual(self.read(roi[:-9], warns="t:2: .*cut off"), expected)

    PERF = {
        "dma_8": {"aggregate_bw": 2.5, "transfers": [{"tstart": 30, "tend": 34, "bw": 1.5}]},
        "dma_9": {"aggregate_bw": 0, "transfers": []},
        "hart_10": [{"tstart": 10, "tend": 20, "ipc": 0.5}, {"tstart": 20, "tend": 50, "ipc": 1}]}
    IN_PERF = [("dma_8", "0", 30, 4), ("hart_10", "0", 10, 10), ("hart_10", "1", 20, 30)]

    def test_perf_json(self):
        self.assertEqual(self.read(self.PERF), self.IN_PERF)
        self.assertEqual([row["args"] for row in self.rows("t")],
                         [{"bw": 1.5}, {"ipc": 0.5}, {"ipc": 1}])

    def test_the_files_that_perf_json_is_joined_from(self):
        done = self.cli("list", self.write("dma_00008_perf.json", self.PERF["dma_8"]),
                        self.write("hart_0000a_perf.json", self.PERF["hart_10"]))
        self.assertEqual([(row["thread"], row["name"], row["start"], row["duration"])
                          for row in map(json.loads, done.stdout.splitlines())], self.IN_PERF)
        self.assertEqual(done.stderr, "")

    def test_perf_json_falls_back_to_cycles(self):
        self.assertEqual(self.read([{"tstart": 0.0, "tend": 0.0, "start": 12, "end": 40}]),
                         [("hart", "0", 12, 28)])
        self.assertEqual(json.loads(self.cli("stats", "--json", "t").stdout)["unit"], "cycles")

    def test_perf_json_keeps_lanes_and_indexes_after_damage(self):
        regions = [{"tstart": n, "tend": n + 1} for n in range(3)]
        text = json.dumps({"hart_0": regions, "dma_1": {"aggregate_bw": 1, "transfers": regions},
                           "hart_2": regions[:1]})
        whole = [(lane, str(n), n, 1) for lane in ("hart_0", "dma_1") for n in range(3)]
        whole.append(("hart_2", "0", 0, 1))
        for lost in 1, 2, 3, 5:
            pieces = text.split('"tend"')
            damaged = '"tend"'.join(pieces[:lost + 1]) + '"tend' + '"tend"'.join(pieces[lost + 1:])
            self.assertEqual(self.read(damaged, warns="damaged"), whole[:lost] + whole[lost + 1:])

    def test_roi_reads_on_after_damage(self):
        regions = [(f"hart_{n // 4}", f"r{n}", 10 * n, 5) for n in range(12)]
        threads = {}
        for thread, label, start, duration in regions:
            threads.setdefault(thread, []).append(
                {"label": label, "tstart": start, "tend": start + duration, "attrs": {"a": [{}]}})
        text = json.dumps(threads, indent=1)

        def damage(after, old, new):
            at = text.index(old, text.index(after))
            return self.read(text[:at] + new + text[at + len(old):], warns=r"t:\d+: .*damaged")

        for old, new in (('"', ""), (",", ""), (":", "}"), ("{}", "{"), ("]", "")):
            with self.subTest(old=old, new=new):
                self.assertEqual(damage("r5", old, new), regions[:5] + regions[6:])
        self.assertEqual(damage("r7", "\n ]", "\n"), regions)
        self.assertEqual(damage("hart_1", ":", ""), regions[:4] + regions[8:])


class Cf4ocl(TableTest):
    def test_nothing_is_escaped(self):
        for text, lane, name in (("gpu, left,1,2,blur, 3x3", "gpu, left", "blur, 3x3"),
                                 ('"q",1,2,"say "hi", now"', "q", 'say "hi", now'),
                                 ("'q'|1|2|'a'", "q", "a"), ("q 1 2 a", "q", "a"),
                                 ("#q\t1\t2\t7", "#q", "7")):
            with self.subTest(text=text):
                self.assertEqual(self.read(text), [(lane, name, 1, 1)])
        self.assertEqual(self.read("q:1:2:a", "--separator", ":"), [("q", "a", 1, 1)])

    def test_a_title_in_prose_is_no_header(self):
        self.assertEqual(self.read("Run 7, fast, final\nq,1,2,a\n"), [("q", "a", 1, 1)])

    def test_bad_rows_are_named(self):
        found = self.read((CASES / "queues-bad-rows.tsv").read_text(),
                          warns="(?s)t:2: .*wrapped.*t:3: .*ends before")
        self.assertEqual(found, [("q", "fill", 0, 10), ("q", "read", 40, 15)])

    def starts(self, rows, warns=None):
        text = "".join(f"{queue}\t{start % 2**32}\t{end % 2**32}\te{i}\n"
                       for i, (queue, start, end) in enumerate(rows))
        return [(start, duration) for _, _, start, duration in self.read(text, warns=warns)]

    def test_times_that_wrap_on_windows(self):
        for count in 5, 14:
            rows = [("ab"[i % 2], i * 10**9, i * 10**9 + 5 * 10**8) for i in range(count)]
            self.assertEqual(self.starts(rows, warns=r"\At:5: the times wrap.*\n\Z"),
                             [(start, 5 * 10**8) for _, start, _ in rows])

    def test_other_falls_are_not_unwrapped(self):
        for starts in ((("a", 0), ("a", 4 * 10**9), ("b", 5), ("b", 4 * 10**9)),
                       (("a", 4 * 10**9), ("a", 5), ("a", 900), ("a", 800))):
            self.assertEqual(self.starts([(queue, start, start + 1) for queue, start in starts]),
                             [(start, 1) for _, start in starts])
        text = "q,4000000000,4000000001,a\nq,5,6,b\nq,5000000000,5000000001,c\n"
        self.assertEqual([row[2] for row in self.read(text)], [4 * 10**9, 5, 5 * 10**9])

    def test_look_alikes_are_not_read_as_nanoseconds(self):
        self.assertEqual(self.read("Lane,Start (ms),End (ms),Name\nq,1,2,a\n"),
                         [("q", "a", 10**6, 10**6)])
        for table in "q,0.5,1.5,a\n", "1,2,3,4\n":
            self.assertIn("--columns", self.refusal(table))


class Mapped(TableTest):
    def test_the_refusal_proposes_a_mapping_that_works(self):
        table = "Name,Thread,Start (ms),Duration,Bytes\na,main,1.5,2,64\n"
        mapping = "lane=2,name=1,start=3,duration=4"
        self.assertIn("such as: --unit ms", self.refusal(table))
        self.assertIn("--unit", self.refusal(table, "--columns", mapping))
        self.assertEqual(self.read(table, "--columns", mapping, "--unit", "ms"),
                         [("main", "a", 1500000, 2000000)])
        self.assertEqual(self.rows("t", "--format", "table", "--unit", "s")[0]["args"],
                         {"Bytes": 64})

    def test_counters(self):
        found = self.read("t,Power\n1,.5\n2,NaN\n3,n/a\n4,7\n", "--columns", "time=t,value=power",
                          "--unit", "ns", warns="^t:4: .*n/a\n$")
        self.assertEqual(found, [("Counters", "Power", 1, 0.5), ("Counters", "Power", 4, 7)])

    def test_without_a_header(self):
        found = self.read("1;2,5;a\n", "--columns", "start=1,end=2,name=3", "--unit", "us")
        self.assertEqual(found, [("a", "a", 1000, 1500)])

    def test_a_missing_column_is_named(self):
        self.assertIn("no column “Finish”", self.refusal("Thread,Task,Begin\na,b,1\n", *MAPPING))

    def test_snapdragon_trace_capture(self):
        table = ("Process ID,Thread ID,Group,Track,Block Name,TimestampStart,TimestampEnd,Value\n"
                 "7,8,GPU,Stages,Render,10,30,\n7,8,GPU,Clocks,,10,,400\n")
        self.assertIn("--format snapdragon-trace", self.refusal(table))
        self.assertEqual(self.read(table, "--format", "snapdragon-trace"),
                         [("Stages", "Render", 10000, 20000), ("7", "Clocks", 10000, 400)])

    def test_snapdragon_contexts_system_rows_and_extra_data(self):
        table = ("Process,Group,Process ID,Context ID,Thread ID,Track,Block Name,TimestampStart,"
                 "TimestampEnd,Value, Extra Data\n"
                 'Process,GPU,7,0xa,0x1,Render,outer,1,9,,""Size: 64, 32 ""big"", 5""\n'
                 'Process,GPU,7,0xb,0x2,Render,inner,2,4,,"say ""hi"""\n'
                 "Process,Metrics,7,0xa,,Busy,,1,,20,\n"
                 "Process,Metrics,7,0xb,,Busy,,1,,30,\n"
                 'System,Scheduling,,,,CPU 0,task,3,5,,""\n')
        options = "--format", "snapdragon-trace"
        self.assertEqual(self.read(table, *options), [
            ("Render (0xa)", "outer", 1000, 8000), ("Render (0xb)", "inner", 2000, 2000),
            ("7", "Busy", 1000, 20), ("7", "Busy", 1000, 30), ("CPU 0", "task", 3000, 2000)])
        outer, inner, _, _, task = self.rows("t", *options)
        self.assertEqual((outer["self"], outer["args"]["Extra Data"], inner["args"]["Extra Data"],
                          task["process"]), (8000, 'Size: 64, 32 "big", 5', 'say "hi"', "System"))
        saved = json.loads(self.cli("convert", "t", *options, "-o", "-").stdout)["traceEvents"]
        self.assertEqual([event["id"] for event in saved if event["ph"] == "C"], ["0xa", "0xb"])


class Snapdragon(TableTest):
    HEADER = "Process,Category,Metric,TimestampRaw,Value\n"

    def test_namesakes_get_their_category(self):
        found = self.read(self.HEADER + "p,CPU,Load,1,1\np,GPU,Load,1,2\nq,GPU,Load,1,3\n")
        self.assertEqual([row[:2] for row in found],
                         [("p", "CPU: Load"), ("p", "GPU: Load"), ("q", "Load")])

    def test_damage_by_spreadsheets_is_named(self):
        self.read(self.HEADER + "p,c,m,1.75007E+15,1\n", warns="t:2: .*lost its last digits")
        self.assertEqual(len(self.read(self.HEADER + "p,c,m,1,1\np,c,m,2,89,41\n",
                                       warns="t:3: .*more cells")), 1)
        self.assertIn("“Value”", self.refusal("Process,Metric,TimestampRaw\np,m,1\n", "--format",
                                              "snapdragon"))


if __name__ == "__main__":
    main()
