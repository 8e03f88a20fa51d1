"""`diff` of two builds, or of a saved report and a build."""

import json

from compiles import compile_trace, headers, scope
from support import CliTest, main

REGEX = "/usr/include/c++/12/regex"
VECTOR = "/usr/include/c++/12/vector"


class BuildDiff(CliTest):
    def build(self, name, root, files, *includes, more=0):
        (self.folder / name).mkdir()
        small = [scope("InstantiateClass", 2000 + 10 * i, 9 - i, f"T<{i}>") for i in range(6)]
        for file in files:
            self.write(f"{name}/{file}.json", compile_trace(3000 + more, *small, *headers(
                1, [f"{root}/common.h", 10, *includes, [f"{root}/log.h", 20]])))

    def setUp(self):
        super().setUp()
        self.build("old", "/one", "abc", [VECTOR, 300])
        self.build("new", "/two", "abd", [REGEX, 1000, [VECTOR, 290]], more=990)

    def diff(self, *arguments, **options):
        return json.loads(self.cli("diff", "--json", *arguments, **options).stdout)

    def test_it_leads_with_the_cause_in_another_checkout(self):
        for options in (), ("--path-map", "/one/=/two"):
            report = self.diff("old", "new", *options)
            self.assertEqual([(row["includer"], row["header"], row["before"]["self"],
                               row["after"]["self"]) for row in report["includes"][:3]],
                             [("/two/common.h", REGEX, 0, 3870000),
                              ("/two/common.h", VECTOR, 900000, 0),
                              ("", "/two/common.h", 30000, 30000)])
            self.assertRegex(self.cli("diff", "old", "new", *options).stdout,
                             r"\A.*\n  New: common.h includes regex, \+3.87 ms in 3 files")
        self.assertIn("Gone: common.h includes regex", self.cli("diff", "new", "old").stdout)
        self.assertRegex(self.cli("diff", "old", "new", "--path-map=/on=/tw").stdout,
                         r"in\s+/one\s+are")
        self.cli("diff", "old", "new", "--path-map=/one", status=2)

    def test_an_include_that_only_moved_is_no_cause(self):
        self.build("moved", "/one", "abc", ["/one/text.h", 5, [VECTOR, 300]])
        self.write("moved/c.json", compile_trace(3600, *headers(
            1, ["/one/common.h", 10, ["/one/text.h", 5, [VECTOR, 300]]])))
        self.assertIn("largest change: compiling c.json", self.cli("diff", "old", "moved").stdout)
        self.write("moved/c.json", "")
        self.assertIn("Some traces are damaged", self.cli("diff", "old", "moved").stdout)

    def test_files_that_came_and_went(self):
        self.assertEqual([(row["name"], row["status"], row["after"]["compile_time"])
                          for row in self.diff("old", "new")["files"]],
                         [("d.json", "added", 3990000), ("c.json", "removed", 0),
                          ("a.json", "both", 3990000), ("b.json", "both", 3990000)])
        self.build("more", "/one", "abcxy", [VECTOR, 300])
        self.assertIn("There are 2 files more, +6 ms", self.cli("diff", "old", "more").stdout)

    def test_a_saved_report_stands_for_its_build(self):
        text = self.cli("analyze", "--json", "old").stdout
        self.write("base.json", json.dumps(json.loads(text), sort_keys=True, indent=2))
        self.assertEqual(self.diff("base.json", "new"), self.diff("old", "new"))
        self.assertEqual(self.diff("-", "new", input=text), self.diff("old", "new"))
        self.cli("diff", "base.json", "new", "--fail-above=5", status=3)
        self.cli("diff", "base.json", "old", "--fail-above=0")
        self.assertRegex(self.cli("diff", self.write("cut.json", text[:900]), "new",
                                  status=1).stderr,
                         r"cut.json:\d+: this report is cut off")

    def test_rows_that_were_cut_from_a_report_are_not_new(self):
        self.write("base.json", self.cli("analyze", "--json", "--top=2", "old").stdout)
        report = self.diff("base.json", "old", "--fail-above=0")
        for table in "templates", "includes", "files", "root_instantiations":
            self.assertTrue(report[table])
            self.assertEqual([row for row in report[table] if row["before"] != row["after"]], [])
        self.assertEqual(self.diff("base.json", "new")["includes"][0]["header"], REGEX)

    def test_the_report_of_a_damaged_build_passes_no_gate(self):
        self.write("old/e.json", "")
        self.write("base.json", self.cli("analyze", "--json", "old").stdout)
        self.cli("diff", "base.json", "new", "--fail-above=500", status=1)


if __name__ == "__main__":
    main()
