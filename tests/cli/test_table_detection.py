"""Where a table starts, which format it is given to, and what the options touch."""

import json
import re

from support import main
from test_tables import TableTest
from traces import interval

BY_NUMBER = "--columns", "name=1,start=2,end=3", "--unit", "ns"
ASKS = "such as: --"


class Headers(TableTest):
    def intervals(self, table, *options, warns=None):
        return [row[1:] for row in self.read(table, *(options or BY_NUMBER), warns=warns)]

    def test_a_short_header_is_the_header(self):
        for header in "name,start,end", "what,since,until", "start,end":
            for separator in ",;\t| ":
                table = f"{header}\nbuild,100,250,host1\ntest,250,300,host2\n"
                if separator != " " or header != "what,since,until":
                    with self.subTest(header=header, separator=separator):
                        self.assertIn(f"1 “{header.split(',')[0]}”", self.refusal(
                            table.replace(",", separator), "--columns", "start=2"))

    def test_rows_wider_than_the_header_are_reported_under_any_mapping(self):
        for header in "name,start,end", "what,since,until":
            by_name = "name={},start={},end={}".format(*header.split(","))
            table = header + "\nload,1,5,2,5\nbuild,100,250,host1\nstop,11,12\n"
            for mapping in by_name, BY_NUMBER[1]:
                self.assertEqual(
                    self.intervals(table, "--columns", mapping, "--unit", "ns",
                                   warns="t:2: skipped.*more cells.*\nt:3: .*more cells"),
                    [("build", 100, 150), ("stop", 11, 1)])

    def test_a_further_number_in_every_row(self):
        table = "name,start,end\nbuild,100,250,0\ntest,250,300,1\n"
        for text, columns in (table, ",lane=4"), (table.replace(",", "\t"), ""):
            self.assertEqual(self.intervals(text, "--columns", BY_NUMBER[1] + columns, "--unit=ns",
                                            warns="t:2: .*more cells"),
                             [("build", 100, 150), ("test", 250, 50)])
        self.assertIn("more cells", self.refusal(table, *BY_NUMBER))

    def test_two_words_above_the_rows_are_no_title(self):
        self.assertIn(ASKS, self.refusal("job,t0\nbuild,100,250,host1\ntest,250,300,host2\n"))

    def test_rows_without_numbers_after_the_header_are_reported(self):
        for header in "name,start,end,host", "a,b,c,d":
            table = header + "\nlint,,,none\ndocs,,,none\nbuild,100,250,host1\n"
            self.assertIn(ASKS, self.refusal(table))
            self.assertEqual(self.intervals(table, warns="t:2: .*missing.*2 times"),
                             [("build", 100, 150)])

    def test_a_name_may_be_a_number(self):
        self.read("name,start,end,2026\na,1,2,x\n", "--format", "table", "--unit", "ns")
        self.assertEqual(self.rows("t", *BY_NUMBER)[0]["args"], {"2026": "x"})

    def test_the_clearest_names_are_the_header(self):
        self.assertEqual(self.intervals("From,Monday,To,Friday\nname,start,end\na,1,2\n"),
                         [("a", 1, 1)])

    def test_no_row_of_data_is_taken_for_a_title(self):
        self.assertEqual(self.intervals("a,1,2\nb,3,4,x\nc,5,6,y\n"),
                         [("a", 1, 1), ("b", 3, 1), ("c", 5, 1)])
        self.assertEqual(self.intervals("a,1,2\nname,start,end\nb,3,4\n", warns="t:1: .*above"),
                         [("b", 3, 1)])

    def test_long_first_rows(self):
        long = "x" * 70_000
        self.assertEqual(self.read(f"{long},1,2,a\n"), [(long, "a", 1, 1)])
        for table in (f"{long},b,c\n" + "a,1,2\n" * 3, f"Title\nname,start,end\n{long},1,2\n",
                      '"' + "x\n" * 50_000 + '",1,2\n', f"{long * 40},1,2\n" * 3):
            self.assertEqual({row[1:] for row in self.intervals(table)}, {(1, 1)})
        harts = "".join(f",region {i}," for i in range(6000)) + "\n3" + ",1,2" * 6000 + "\n"
        self.assertEqual(len(self.read(harts)), 6000)

    def test_the_example_in_a_refusal_works(self):
        for table in "1,2\n3,4\n", "a,b,c\nx,1,2\n", "a,begin\n9,2\n", "p,q,r\n5,x,7\n":
            options = re.search("such as: (.*)", self.refusal(table)).group(1).split()
            self.assertGreater(len(self.read(table, *options)), 0)


class Detection(TableTest):
    def test_only_the_real_form_is_a_named_format(self):
        for table in (",time,value\n0,1,20\n1,2,25\n", ",a,b\n0,1,20\n1,2,25\n",
                      "q,1,2,a,host1\nq,3,4,b,host2\n", "q\t1\t2\ta\t0.5\n",
                      "Results\n1,2,3\n4,5,6\n", "Results,,\n1,2,3\n4,5,6\n",
                      "start,end\n1,5,2,5,7\n", "name,1_start,1_end\nload,1,2\n",
                      "Process,TimestampRaw,Value\np,1,2\n",
                      "Block Name,TimestampStart,TimestampEnd\nb,1,2\n",
                      "Group,Calls\nRow,1,General\n" + "1,0,101.25,1,CALL,1\n" * 9):
            with self.subTest(table):
                self.assertIn(ASKS, self.refusal(table))


class Options(TableTest):
    def setUp(self):
        super().setUp()
        self.write("k.json", [interval("kernel", 2, 5)])
        self.write("roi.json", {"hart_0": [{"label": "roi", "tstart": 3, "tend": 4}]})
        self.write("t.csv", "name;start;end\nload;1,000;10\n")
        self.write("q.tsv", "q\t1\t2\tblur\n")

    def starts(self, *arguments, **options):
        lines = self.cli("list", *arguments, **options).stdout.splitlines()
        return {row["name"]: row["start"] for row in map(json.loads, lines)}

    def test_they_touch_only_the_tables(self):
        for mapping in BY_NUMBER[:2], ("--format", "table"):
            self.assertEqual(self.starts("k.json", "t.csv", "roi.json", *mapping, "--unit", "ms",
                                         "--separator", ";", "--decimal-mark", "comma"),
                             {"kernel": 2000, "load": 10**6, "roi": 3})

    def test_so_does_the_unit_of_a_named_table(self):
        expected = {"kernel": 2000, "blur": 10**6}
        self.assertEqual(self.starts("k.json", "q.tsv", "--unit", "ms"), expected)
        self.assertEqual(self.starts("k.json", "-", "--unit", "ms", input="q\t1\t2\tblur\n"),
                         expected)
        report = json.loads(self.cli("diff", "--json", "k.json", "q.tsv", "--unit", "ms").stdout)
        self.assertEqual((report["before_length"], report["after_length"]), (5000, 10**6))

    def test_without_tables_the_unit_is_for_all(self):
        self.assertEqual(self.starts("k.json", "roi.json", "--unit", "ms"),
                         {"kernel": 2 * 10**6, "roi": 3 * 10**6})
        self.assertEqual(self.starts("k.json", "q.tsv", "--unit", "cycles"),
                         {"kernel": 2, "blur": 1})


if __name__ == "__main__":
    main()
