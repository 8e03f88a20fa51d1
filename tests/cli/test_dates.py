"""Dates, clock times, lengths and units in tables, and the rows that tasks get."""

import calendar
import json
import re
import subprocess

import support
from support import main
from test_tables import TableTest

SECOND = 10**9
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def at(*fields):
    return calendar.timegm((2026, *fields, 0, 0, 0)[:6]) * SECOND


PLAN = [("Fetch", at(3, 1, 9, 5), 32 * HOUR + 25 * MINUTE), ("Größe", at(3, 13), 45 * MINUTE)]
ISO = ("Task,Start,End\nFetch,2026-03-01 09:05,2026-03-02 17:30\n"
       "Größe,2026-03-13,2026-03-13 00:45\n")
DOUBTFUL = "Task,Start,End\na,03/01/2026,03/02/2026\n"

# The first four are as LibreOffice 7.4 saves the table.
SPELLINGS = {
    "en-US": "Task,Start,End\nFetch,03/01/26 09:05 AM,03/02/26 05:30 PM\n"
             "Größe,03/13/26 12:00 AM,03/13/26 12:45 AM\n",
    "en-GB": "Task,Start,End\nFetch,01/03/2026 09:05:00,02/03/2026 17:30:00\n"
             "Größe,13/03/2026 00:00:00,13/03/2026 00:45:00\n",
    "de-DE": "Task;Start;End\nFetch;01.03.26 09:05;02.03.26 17:30\n"
             "Größe;13.03.26 00:00;13.03.26 00:45\n",
    "a duration": "Task;Start;Duration\nFetch;01.03.2026 09:05:00;32:25:00\n"
                  "Größe;13.03.2026 00:00:00;00:45:00\n",
    "ISO": ISO,
    "zones": "name,started_at,completed_at\nFetch,2026-03-01T10:05:00+01:00,2026-03-02T17:30:00Z\n"
             "Größe,2026-03-12T19:00:00-0500,2026-03-13T00:45:00.000Z\n",
    "pandas": ",task,start,duration\n0,Fetch,2026-03-01 09:05:00,1 days 08:25:00\n"
              "1,Größe,2026-03-13 00:00:00,0 days 00:45:00\n",
    "Slurm": "JobName|Start|Elapsed\nFetch|2026-03-01T09:05:00|1-08:25:00\n"
             "Größe|2026-03-13T00:00:00|00:45:00\n",
    "retyped": "\ufeffMy plan\r\n\r\nAufgabe; Beginn ; Dauer\r\n"
               "Fetch; 1.3.2026 9:05; 1d 8h 25min\r\nGröße;13. März 2026;0,75 h\r\n",
    "month names": 'Task,Start,Duration (min)\nFetch,"Mar 1, 2026 9:05 am",1945\n'
                   "Größe,13 Mar 2026,45\n",
    "a calendar": "Subject,Start Date,Start Time,End Date,End Time\n"
                  "Fetch,3/1/2026,9:05 AM,3/2/2026,5:30 PM\n"
                  "Größe,3/13/2026,12:00 AM,3/13/2026,12:45 AM\n",
}


class DatesTest(TableTest):
    def tasks(self, table, *options, warns=None):
        return [row[1:] for row in self.read(table, *options, warns=warns)]


class Cells(DatesTest):
    def test_every_spelling_gives_the_same(self):
        for name, table in SPELLINGS.items():
            with self.subTest(name):
                self.assertEqual(self.tasks(table), PLAN)

    def test_the_machine_has_no_say(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                       check=True)
        for table in SPELLINGS.values():
            expected = self.cli("list", self.write("t", table)).stdout
            for zone, locale in ("EST5EDT", "C"), ("NPT-5:45", "de_DE.UTF-8"):
                env = {"TZ": zone, "LC_ALL": locale, "LOCPATH": str(self.folder)}
                self.assertEqual(self.cli("list", "t", env=env).stdout, expected)

    def test_nanoseconds_stay_exact(self):
        self.assertEqual(self.tasks("Task,Start,End\na,2026-03-01T00:00:00.000000001,"
                                    "2026-03-01T00:00:00.123456789\n"),
                         [("a", at(3, 1) + 1, 123456788)])

    def test_clock_times_count_from_midnight(self):
        self.assertEqual(self.tasks("Task,Start,End\na,10:15:02.250,10:16\nb,23:00,1:00\n",
                                    warns="t:3: .*next day"),
                         [("a", 10 * HOUR + 15 * MINUTE + 2250 * 10**6, 57750 * 10**6),
                          ("b", 23 * HOUR, 2 * HOUR)])

    def test_the_order_is_asked_for_unless_a_date_shows_it(self):
        self.assertRegex(self.refusal(DOUBTFUL), "t:2: “03/01/2026”.*\n.*--date-order dmy")
        self.assertEqual(self.tasks(DOUBTFUL, "--date-order", "mdy"), [("a", at(3, 1), DAY)])
        self.assertEqual(self.tasks(DOUBTFUL, "--date-order", "dmy"), [("a", at(1, 3), 31 * DAY)])
        late = DOUBTFUL + "a,03/01/2026,03/02/2026\n" * 9000 + "b,03/14/2026,03/15/2026\n"
        self.assertEqual(self.tasks(late)[0], ("a", at(3, 1), DAY))

    def test_a_night_goes_on_after_midnight(self):
        self.assertEqual(self.tasks("Task,Start,End\na,23:30,00:30\nb,00:30,02:00\nc,9:00,9:30\n",
                                    warns="next day")[1:],
                         [("b", DAY + HOUR // 2, 90 * MINUTE), ("c", 9 * HOUR, HOUR // 2)])

    def test_two_parts_are_minutes_where_the_table_shows_it(self):
        for table in "(s)\na,0:00,5:30\n", "\na,0:00,05:30\nb,0:00,1:05:30\n":
            self.assertEqual(self.tasks("Task,Start,Duration" + table)[0], ("a", 0, 330 * SECOND))

    def test_durations_show_whether_the_last_day_counts(self):
        table = ("Task,Duration,Start,Finish\na,{} days,Mon 3/2/26,Fri 3/6/26\n"
                 "b,0 days,3/23/26,3/23/26\n")
        self.assertEqual([row[2] for row in self.tasks(table.format(5), warns="last day")],
                         [5 * DAY, 0])
        self.assertEqual([row[2] for row in self.tasks(table.format(4))], [4 * DAY, 0])

    def test_a_duration_stands_in_for_a_missing_end(self):
        self.assertEqual(self.tasks("JobName|Start|End|Elapsed\na|2026-03-01|2026-03-02|24:00:00\n"
                                    "b|2026-03-01|Unknown|05:00:00\n")[1],
                         ("b", at(3, 1), 5 * HOUR))

    def test_an_empty_column_names_no_task(self):
        self.assertEqual(self.tasks("Task,Description,Start,End\n,Mail,9:00,9:30\n")[0][0], "Mail")

    def test_a_bad_date_costs_its_row(self):
        for bad in "2026-02-30", "2026-13-01", "soon", "2026-03-01 25:00", "26-03-02", "":
            with self.subTest(bad):
                self.assertEqual(self.tasks(ISO + f"x,{bad},2026-04-01\n",
                                            warns=f"^t:4: skipped.*{bad}"), PLAN)


class Units(DatesTest):
    def test_each_column_has_the_unit_that_it_names(self):
        for header in "Start (ms),Duration (s)", "start_ms,duration_s", "Start [ms],Duration in s":
            self.assertEqual(self.tasks(f"Task,{header}\na,1.5,2\n"), [("a", 1500000, 2 * SECOND)])
        self.assertEqual(self.tasks("Task,Start (h),Duration (min)\na,0.5,90\n"),
                         [("a", HOUR // 2, 90 * MINUTE)])

    def test_a_proposal_works_and_agrees_with_the_header(self):
        for table, expected in (
                ("Task,Start (ms),Duration\na,1,2\n", ("a", 10**6, 2 * 10**6)),
                ("Task,Start,Duration (ms)\na,1772323200,2\n", ("a", at(3, 1), 2 * 10**6)),
                ("Task,Start,Duration\na,2026-03-01,2\n", ("a", at(3, 1), 2 * DAY)),
                ("Task;Start;End\na;46082,5;46083\n", ("a", 46082 * DAY + DAY // 2, DAY // 2)),
                ("What,Kicked off,Wrapped up\na,03/01/2026,03/02/2026\n", ("a", at(3, 1), DAY))):
            options = re.search("such as: (.*)", self.refusal(table)).group(1).split()
            self.assertEqual(self.tasks(table, *options), [expected])

    def test_weeks_have_a_length_and_months_have_none(self):
        table = "Task,Start,Duration ({})\na,2026-03-01,2\n"
        self.assertEqual(self.tasks(table.format("weeks")), [("a", at(3, 1), 14 * DAY)])
        self.assertIn("no one length", self.refusal(table.format("months")))

    def test_days_are_for_tables_only(self):
        self.write("t.json", [{"ph": "X", "ts": 1, "dur": 1}])
        self.assertIn("table of tasks", self.cli("list", "t.json", "--unit=d", status=1).stderr)


class Charts(DatesTest):
    def test_tasks_have_rows_while_they_are_few(self):
        self.assertEqual([(row["process"], row["thread"])
                          for row in self.rows(self.write("t", ISO))],
                         [("Tasks", "Fetch"), ("Tasks", "Größe")])
        many = "Task,Start (s),End (s)\n" + "".join(f"t{i},{i},{i + 1}\n" for i in range(201))
        self.assertEqual({row[0] for row in self.read(many)}, {"All"})

    def test_any_column_chooses_lanes_or_colours(self):
        self.write("t", "Task,Who,Risk,Start,End\na,Ann,high,2026-03-01,2026-03-02\n")
        row, = self.rows("t", "--columns", "name=Task,lane=Who,color=Risk,start=4,end=5")
        self.assertEqual((row["thread"], row["category"]), ("Ann", "high"))

    def test_a_range_takes_dates(self):
        self.assertEqual(self.tasks(ISO, "--from", "2026-03-05"), PLAN[1:])
        self.assertEqual(self.tasks(ISO, "--to", "2026-03-01T09:06"), PLAN[:1])
        self.assertEqual(self.tasks(ISO, "--from", "+2 d 3 h"), PLAN[1:])

    def test_times_are_shown_as_dates_and_days_also_after_saving(self):
        self.cli("convert", self.write("t", ISO), "-o", "t.json")
        self.cli("convert", "t.json", "--from", "2026-03-01", "-o", "t.html")
        self.assertEqual(json.loads((self.folder / "t.json").read_text())["spanlane"]["version"], 2)
        for name in "t", "t.json", "t.html", support.TESTS / "saved" / "version-2" / "tasks.json":
            self.assertRegex(self.cli("stats", name).stdout,
                             r"(?s)2026-03-01 09:05 to 2026-03-13 00:45.*1 d 8 h.*45 min")


if __name__ == "__main__":
    main()
