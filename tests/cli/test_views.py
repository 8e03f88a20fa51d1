import html
import json
import os
import shutil
import subprocess

from support import TESTS, CliTest, main
from test_merge import HEADER, trace

MARKUP = '<script>alert("x")</script> & <b>'
BARS = [{"ph": "X", "name": "early", "pid": 1, "tid": 1, "ts": 0, "dur": 100},
        {"ph": "X", "name": "late", "pid": 1, "tid": 1, "ts": 900, "dur": 100},
        {"ph": "X", "name": "aside", "pid": 1, "tid": 2, "ts": 0, "dur": 1000}]


class Views(CliTest):
    def save(self, **more):
        """A view of t.json with a note, and its JSON."""
        self.cli("convert", self.write("t.json", BARS), "-o", "v.spanlane")
        view = json.loads((self.folder / "v.spanlane").read_text())
        view.update(notes=[{"start": 900000, "end": 950000, "name": "slow", "text": MARKUP}],
                    **more)
        self.write("v.spanlane", json.dumps(view, indent=1))
        return view

    def drawn(self, name, *options):
        self.cli("render", name, "-o", "a.pdf", *options)
        return subprocess.check_output(["pdftotext", self.folder / "a.pdf", "-"], text=True)

    def test_notes_outlast_a_new_view_and_show_in_comparisons(self):
        notes = self.save()["notes"]
        self.assertIn("kept the notes", self.cli("convert", "t.json", "-o", "v.spanlane").stderr)
        self.assertEqual(json.loads((self.folder / "v.spanlane").read_text())["notes"], notes)
        self.assertIn("After: slow", self.drawn("t.json", "v.spanlane", "--compare"))
        self.cli("convert", "v.spanlane", "-o", "p.html")
        self.assertIn("notes are left out",
                      self.cli("convert", "p.html", "t.json", "-o", "q.html").stderr)

    def test_notes_leave_a_slide_to_the_lanes(self):
        view = self.save()
        view["notes"] = [{"start": i * 50000, "name": f"n{i}", "text": "some words"}
                         for i in range(12)]
        self.write("v.spanlane", json.dumps(view))
        text = self.drawn("v.spanlane", "--size", "960ptx540pt", "--font-size", "13")
        self.assertIn("texts of the notes do not fit", text)
        self.assertIn("aside", text)

    def test_every_command_takes_a_view(self):
        self.save(view={"zoom": {"start": 800000, "end": 1000000}})
        for command in (["list"], ["stats", "--json"], ["analyze", "--json"],
                        ["convert", "-o", "-"]):
            self.assertEqual(self.cli(*command, "v.spanlane").stdout,
                             self.cli(*command, "t.json").stdout)
        self.cli("diff", "v.spanlane", "t.json", "--fail-above", 0)
        self.cli("merge", "--offset", 0, self.write("s.csv", HEADER + "p,m,5,1\n"), "v.spanlane",
                 "m.json")
        self.assertEqual(len(self.rows("m.json")), 4)

    def test_the_recipe_comes_back(self):
        self.write("a b.json", BARS)
        self.write("jobs.csv", "what;from;to\nbuild;1,5;2\n")
        options = ["a b.json", "jobs.csv", "--columns", "name=what,start=from,end=to", "--unit",
                   "ms", "--decimal-mark", "comma", "--offset", "250us"]
        (self.folder / "views").mkdir()
        self.cli("convert", *options, "-o", "views/v.spanlane")
        view = json.loads((self.folder / "views/v.spanlane").read_text())
        self.assertEqual([item["path"] for item in view["inputs"]], ["../a b.json", "../jobs.csv"])
        self.assertEqual(self.rows("views/v.spanlane"), self.rows(*options))

    def test_merged_counters_come_back(self):
        self.write("s.csv", HEADER + "p,m,1009,1\nq,m,1020,2\np,m,1010,3\n")
        self.write("t.json", trace("1000"))
        for output in ("m.spanlane", "m.json"):
            self.cli("merge", "s.csv", "t.json", output)
        self.assertEqual(self.rows("m.spanlane"), self.rows("m.json"))

    def test_a_name_that_is_not_utf8(self):
        name = os.fsdecode(b"gr\xf6\xdfe 100%.json")
        self.cli("convert", self.write(name, BARS), "-o", "v.spanlane")
        self.assertEqual(len(self.rows("v.spanlane")), 3)

    def test_a_picture_follows_the_view(self):
        self.save(view={"zoom": {"start": 800000, "end": 1000000},
                        "lanes": {"t1\n1": {"title": "Mine <i>"}, "t1\n2": {"hidden": True}}})
        text = self.drawn("v.spanlane")
        for shown in ("late", "slow · 50 µs", MARKUP, "Mine <i>"):
            self.assertIn(shown, text)
        for absent in ("early", "aside"):
            self.assertNotIn(absent, text)
        self.assertIn("early", self.drawn("v.spanlane", "--from", 0, "--to", "200us"))

    def test_a_page_shows_the_view_and_holds_everything(self):
        self.save(view={"zoom": {"start": 800000, "end": 1000000}})
        self.cli("convert", "v.spanlane", "-o", "p.html")
        page = (self.folder / "p.html").read_text()
        self.assertNotIn("<script>", page)
        self.assertIn(MARKUP, html.unescape(page))
        self.assertIn("<h2>Busiest lanes", page)
        self.assertEqual(self.rows("p.html"), self.rows("t.json"))
        self.cli("convert", "p.html", "-o", "p.html")
        self.assertIn(MARKUP, self.drawn("p.html"))
        self.assertNotIn("early", self.drawn("p.html"))
        self.cli("convert", "v.spanlane", "--to", "100us", "-o", "part.html")
        self.assertNotIn("slow", (self.folder / "part.html").read_text())
        self.assertNotIn("slow", self.drawn("part.html", "--from", 0))

    def test_moved_and_changed(self):
        self.save()
        before = (self.folder / "v.spanlane").read_bytes()
        (self.folder / "t.json").rename(self.folder / "renamed.json")
        self.assertRegex(self.cli("stats", "v.spanlane").stderr, r"has moved.*renamed\.json")
        (self.folder / "renamed.json").unlink()
        self.assertRegex(self.cli("convert", "v.spanlane", "-o", "v.spanlane", status=1).stderr,
                         r"t\.json” has moved or was deleted")
        self.assertEqual((self.folder / "v.spanlane").read_bytes(), before)
        self.write("t.json", BARS[:1])
        self.assertIn("has changed", self.cli("convert", "v.spanlane", "-o", "v.spanlane").stderr)
        self.assertEqual(json.loads((self.folder / "v.spanlane").read_text())["notes"],
                         json.loads(before)["notes"])
        self.assertEqual(self.cli("stats", "v.spanlane").stderr, "")

    def test_only_local_files(self):
        self.write("t.json", BARS)
        os.mkfifo(self.folder / "pipe")
        for path in ("https://example.invalid/t.json", "-", "/dev/stdin", "/dev/zero", "pipe", "."):
            self.write("v.spanlane", {"spanlane_view": 1, "inputs": [{"path": path}]})
            self.assertIn("v.spanlane: ", self.cli("stats", "v.spanlane", status=1,
                                                   input=json.dumps(BARS)).stderr)
        self.assertIn("local files", self.cli("convert", "-", "-o", "v.spanlane", status=1,
                                              input=json.dumps(BARS)).stderr)

    def test_damage_never_stops_the_trace(self):
        self.save(view={"zoom": "all", "lanes": {"t1\n1": 7}, "color_by": "mood"}, spanlane_view=9)
        self.assertRegex(self.cli("stats", "v.spanlane").stderr, "newer(.|\n)*cannot be used")
        whole = (self.folder / "v.spanlane").read_text()
        for damaged in (whole[:-9], whole.replace('"fingerprint":', '"fingerprint"'),
                        whole.replace('"notes"', '<<<<<<< HEAD\n"notes"'), "[" * 99999 + whole):
            self.write("v.spanlane", damaged)
            self.assertRegex(self.cli("stats", "v.spanlane").stderr, r"v\.spanlane:\d+: .*damaged")
            self.assertIn(MARKUP, self.drawn("v.spanlane"))

    def test_as_people_save_it(self):
        text = json.dumps(self.save(), indent=1)
        for name, content in (("v.spanlane", text.replace("\n", "\r\n").encode("utf-8-sig")),
                              ("V.SPANLANE", text), ("v.txt", text)):
            self.assertEqual(self.cli("stats", self.write(name, content)).stderr, "")
            self.assertIn(MARKUP, self.drawn(name))
        self.assertIn("UTF-8", self.cli("stats", self.write("v.spanlane", text.encode("utf-16")),
                                        status=1).stderr)

    def test_nothing_is_written_over(self):
        self.save()
        for arguments in (["convert", "v.spanlane", "--to", "9us", "-o", "t.json"],
                          ["convert", "t.json", "v.spanlane", "-o", "out.json"],
                          ["stats", "v.spanlane", "--unit", "ms"]):
            self.cli(*arguments, status=1)
        self.assertEqual(json.loads((self.folder / "t.json").read_text()), BARS)

    def test_the_released_view(self):
        shutil.copytree(TESTS / "saved", self.folder / "saved")
        name = "saved/view-1/notes.spanlane"
        done = self.cli("list", name)
        self.assertEqual((done.stderr,
                          [json.loads(row)["start"] for row in done.stdout.splitlines()]),
                         ("", [0, 900000, 0, 1750000]))
        text = self.drawn(name)
        for shown in ("Loader", "stall · 50 µs", "Waits for <the> lock", "build"):
            self.assertIn(shown, text)
        self.assertNotIn("aside", text)


if __name__ == "__main__":
    main()
