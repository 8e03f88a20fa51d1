import csv
import io
import json
import subprocess

from support import CliTest, main

EVENTS = [{"ph": "X", "name": "outer", "ts": 0, "dur": 1234.5},
          {"ph": "X", "name": "outer", "ts": 100, "dur": 100},
          {"ph": "X", "name": "\x1b[2Jb", "ts": 300, "dur": 10},
          {"ph": "B", "name": "a", "ts": 1224.5, "pid": 2},
          {"ph": "C", "name": "load", "ts": 5, "args": {"v": 0.5}}]


class Stats(CliTest):
    def setUp(self):
        super().setUp()
        self.write("t.json", EVENTS)

    def report(self, *options):
        return json.loads(self.cli("stats", "--json", "t.json", *options).stdout)

    def test_json(self):
        report = self.report()
        wanted = {"unit": "ns", "start": 0, "end": 1234500, "processes": 2, "threads": 2,
                  "intervals": 4, "unfinished": 1, "instants": 0, "counter_samples": 1, "flows": 0,
                  "warnings": 0}
        self.assertEqual({key: report[key] for key in wanted}, wanted)
        self.assertEqual([row["name"] for row in report["names"]], ["outer", "\x1b[2Jb", "a"])
        self.assertEqual(report["names"][0], {
            "name": "outer", "count": 2, "total": 1334500, "self": 1224500, "min": 100000,
            "mean": 667250, "p50": 100000, "p95": 1234500, "max": 1234500,
            "share": 1.081004, "category": ""})

    def test_a_range_clips_times(self):
        report = self.report("--from", "150us", "--to", "250us")
        self.assertEqual([(row["name"], row["total"], row["self"]) for row in report["names"]],
                         [("outer", 150000, 100000)])

    def test_totals_may_pass_64_bits(self):
        self.write("t.json", [{"ph": "X", "ts": 0, "dur": 2**62, "name": n} for n in "aaabbbbb"])
        self.assertEqual([row["total"] for row in self.report("--unit", "ns")["names"]],
                         [5 * 2**62, 3 * 2**62])

    def test_the_mean_of_cycles_has_fractions_if_they_have(self):
        for lengths, figures in ([0.2, 0.4], r"0\.2\D+0\.3 "), ([1, 2], r"1\D+2 "):
            self.write("t.json", [{"ph": "X", "ts": 10 * i, "dur": length, "name": "k"}
                                  for i, length in enumerate(lengths)])
            self.assertRegex(self.cli("stats", "--unit", "cycles", "t.json").stdout,
                             rf"\n +2(\D+[\d.]+){{2}}\D+{figures}")

    def test_the_leading_names_of_very_many(self):
        self.write("t.json", [{"ph": "X", "name": f"n{i}", "ts": 2000 * i, "dur": i * 7 % 1009}
                              for i in range(210000)] + [{"ph": "i", "name": "mark", "ts": 0}])
        for options in [], ["--from", "1500us", "--to", "300s"]:
            every = self.report(*options)["names"]
            self.assertEqual(self.report("--top", 300, *options)["names"], every[:300])
            self.assertIn(f"and {len(every) - 20:,} more; --top",
                          self.cli("stats", "t.json", *options).stdout)

    def test_csv_with_top(self):
        rows = csv.DictReader(io.StringIO(self.cli("stats", "--csv", "--top=1", "t.json").stdout))
        self.assertEqual([(row["name"], row["total"]) for row in rows], [("outer", "1334500")])

    def test_the_table_is_safe_for_a_terminal(self):
        text = self.cli("stats", "t.json", "--top", 2).stdout
        self.assertRegex(text, r"2 +1.335 ms .* outer\n.*␛\[2Jb\n.*and 1 more;")
        self.assertNotIn("\x1b", text)

    def test_a_locale_with_decimal_commas_changes_no_number(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                       check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "en"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        for command in ("list", "list --csv", "stats --json --from 0.5us", "stats --csv"):
            self.assertEqual(self.cli(*command.split(), "t.json", env=german).stdout,
                             self.cli(*command.split(), "t.json").stdout)


class Refusals(CliTest):
    def test_files_that_cannot_be_shown(self):
        (self.folder / "folder").mkdir()
        for name, cause in (("missing", "no such file"), ("folder", "a folder"),
                            (self.write("empty", " \n"), "is empty"),
                            (self.write("binary", bytes(range(256))), "binary"),
                            (self.write("package", {"name": "x"}), "not a trace"),
                            (self.write("samples", [{"ph": "P", "ts": 1}]), "nothing to show")):
            for command in ("list", "stats"):
                done = self.cli(command, name, status=1)
                self.assertRegex(done.stderr, f"^{name}: .*{cause}")
                self.assertEqual(done.stdout, "")

    def test_wrong_usage(self):
        self.write("t.json", EVENTS)
        for words, cause in (("", "Usage"), ("paint", "no command"), ("list", "file"),
                             ("list t.json --nope", "--nope"), ("list t.json --unit=y", "--unit"),
                             ("list t.json --clock=0", "--clock"),
                             ("list t.json --from=soon", "not a time"),
                             ("list t.json --from=2us --to=1us", "before"),
                             ("stats t.json --from=1s", "outside the trace"),
                             ("stats t.json --json --csv", "not both"),
                             ("stats t.json --top=-1", "--top")):
            self.assertIn(cause, self.cli(*words.split(), status=2).stderr)

    def test_help_and_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^spanlane-cli \d")
        self.assertIn("--top", self.cli("stats", "--help").stdout)


if __name__ == "__main__":
    main()
