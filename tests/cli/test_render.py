import re
import struct
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib

from support import CliTest, main

AI_ENGINE = [{"ph": "M", "name": "process_name", "args": {"name": "core_trace for tile2,1"}},
             {"ph": "B", "name": "INSTR_VECTOR", "ts": 10}, {"ph": "E", "ts": 1210}]


def bars(count, threads=1):
    return [{"ph": "X", "name": f"n{i % 20}", "tid": i % threads, "ts": i, "dur": 1}
            for i in range(count)]


class Render(CliTest):
    def chunks(self, name):
        data, found, place = (self.folder / name).read_bytes(), {}, 8
        while place < len(data):
            length, kind = struct.unpack_from(">I4s", data, place)
            found[kind] = found.get(kind, b"") + data[place + 8:place + 8 + length]
            place += length + 12
        return found

    def size(self, name):
        return struct.unpack_from(">II", self.chunks(name)[b"IHDR"])

    def test_defaults_of_the_replaced_script(self):
        self.write("trace_mlir.json", AI_ENGINE)
        summary = self.cli("render").stdout
        self.assertIn(b"MLIR Trace Timeline", self.chunks("trace_timeline.png")[b"iTXt"])
        self.assertRegex(summary, r"Events read +3\n")
        self.assertRegex(summary, r"Duration +1,200 cycles")
        self.assertRegex(summary, r"1 +INSTR_VECTOR")

    def test_title_width_scale_and_style(self):
        self.cli("render", "-i", self.write("t.json", bars(9)), "-o", "a.png", "-t", "Größe <b>",
                 "--width", 500, "--scale", 2, "--dark")
        chunks = self.chunks("a.png")
        self.assertEqual(self.size("a.png")[0], 1000)
        self.assertIn("Größe <b>".encode(), chunks[b"iTXt"])
        self.assertEqual(struct.unpack_from(">I", chunks[b"pHYs"])[0], 7559)
        self.assertEqual(zlib.decompress(chunks[b"IDAT"])[1:4], b"\x1e\x1e\x1e")

    def test_legend_and_lanes_set_the_height(self):
        self.write("t.json", bars(40, threads=4))
        heights = []
        for options in (["--legend", 0, "--lanes", "Thread 1"], ["--legend", 0], [],
                        ["--legend", "all"]):
            self.cli("render", "t.json", "-o", "a.png", "--width", 400, *options)
            heights.append(self.size("a.png")[1])
        self.assertEqual(heights, sorted(set(heights)))

    def test_a_part_has_its_own_figures(self):
        """The legend and the busy shares are those of a trace that holds nothing else."""
        part = [{"ph": "X", "name": name, "ts": ts, "dur": 10}
                for name, ts in (("a", 0), ("a", 20), ("b", 90))]
        rest = [{"ph": "X", "name": "a", "ts": 5000 + i, "dur": 1} for i in range(9)] + [
            {"ph": "X", "name": "elsewhere", "tid": 5, "ts": 50, "dur": 1}]
        self.cli("render", self.write("part.json", part), "-t", "", "-o", "part.png")
        summary = self.cli("render", self.write("all.json", part + rest), "-t", "", "-o", "all.png",
                           "--to", "100us", "--lanes", "Thread 0").stdout
        self.assertEqual(self.chunks("all.png"), self.chunks("part.png"))
        self.assertRegex(summary, r"events\n +Count +Name\n +2 +a\n +1 +b\n\n")

    def test_taller_than_cairo_can_be(self):
        self.cli("render", self.write("t.json", bars(1400, threads=1400)), "-o", "a.png",
                 "--width", 400, "--all-rows")
        width, height = self.size("a.png")
        self.assertGreater(height, 32767)
        self.assertEqual(len(zlib.decompress(self.chunks("a.png")[b"IDAT"])),
                         height * (1 + 3 * width))

    def test_same_picture_on_any_number_of_threads(self):
        self.write("t.json", bars(40000, threads=3))
        for threads in "14":
            self.cli("render", "t.json", "-o", threads + ".png", env={"SPANLANE_THREADS": threads})
        self.assertEqual(self.chunks("1.png"), self.chunks("4.png"))

    def test_vector_size_follows_the_picture(self):
        for name, start in (("svg", b"<?xml"), ("pdf", b"%PDF")):
            sizes = []
            for count in (5000, 100000):
                self.cli("render", self.write("t.json", bars(count)), "-o", f"a.{name}")
                self.assertTrue((self.folder / f"a.{name}").read_bytes().startswith(start))
                sizes.append((self.folder / f"a.{name}").stat().st_size)
            self.assertLess(sizes[1], 2 * sizes[0])
        self.assertEqual(ElementTree.parse(self.folder / "a.svg").getroot().get("width"), "1600px")

    def test_noncharacters_in_any_text(self):
        for odd in "\ufdd0\ufdef\ufffe\uffff\U0001fffe\U0010ffff":
            self.write("t.json", [
                {"ph": "M", "name": "process_name", "args": {"name": f"host{odd}"}},
                {"ph": "M", "name": "thread_name", "args": {"name": f"lane{odd}"}},
                {"ph": "C", "name": f"load{odd}", "ts": 0, "args": {f"cpu{odd}": 1}},
                {"ph": "X", "name": f"bar{odd}", "ts": 0, "dur": 9}])
            for name in ("a.pdf", "a.svg"):
                self.cli("render", "t.json", "-o", name, "-t", f"title{odd}")
            text = subprocess.check_output(["pdftotext", self.folder / "a.pdf", "-"]).decode()
            for word in ("title", "host", "lane", "load", "bar"):
                self.assertIn(word, text)
            self.assertIn("title\ufffd", subprocess.check_output(["pdfinfo", self.folder / "a.pdf"],
                                                                 encoding="utf-8"))
            self.assertEqual(ElementTree.parse(self.folder / "a.svg").getroot().get("width"),
                             "1600px")

    def pdf(self, *arguments):
        """Returns the page's size in points, and its words with their heights."""
        self.cli("render", *arguments, "-o", "a.pdf")
        page = subprocess.check_output(["pdftotext", "-bbox", self.folder / "a.pdf", "-"],
                                       text=True)
        size = re.search(r'<page width="(.*?)" height="(.*?)"', page).groups()
        words = re.findall(r'yMin="(.*?)" xMax=".*?" yMax="(.*?)">(.*?)<', page)
        return [round(float(side)) for side in size], [
            (word, float(bottom) - float(top)) for top, bottom, word in words]

    def words(self, *arguments):
        return [word for word, _ in self.pdf(*arguments)[1]]

    def test_size_and_text_on_paper(self):
        lane = {"ph": "M", "name": "thread_name", "args": {"name": "PORT_RUNNING_OF_CHANNEL_0"}}
        self.write("t.json", [lane, *bars(9)])
        heights = []
        for points in (6, 9):
            size, words = self.pdf("t.json", "--size", "8.5cm", "--font-size", f"{points}pt",
                                   "--no-percentages")
            self.assertEqual(size[0], 241)
            self.assertIn("PORT_RUNNING_OF_CHANNEL_0", "".join(word for word, _ in words))
            heights.append(dict(words)["Time"] / points)
        self.assertAlmostEqual(heights[0], heights[1], delta=0.01)
        self.assertTrue(1 <= heights[0] <= 1.45, heights)
        self.assertEqual(self.pdf("t.json", "--size", "4inx144pt")[0], [288, 144])
        self.cli("render", "t.json", "--size", "2in", "--font-size", 5, "-o", "a.png")
        self.assertEqual(self.size("a.png")[0], 600)

    def test_axes_zero_percentages_and_colours(self):
        self.write("t.json", [{"ph": "X", "name": "a", "cat": "kernel", "ts": 700, "dur": 100}])
        plain = self.words("t.json")
        self.assertEqual((plain.count("750"), plain.count("100%")), (2, 1))
        self.assertNotIn("kernel", plain)
        chosen = self.words("t.json", "--one-axis", "--zero-at-start", "--no-percentages",
                            "--color-by", "category")
        self.assertEqual([chosen.count(word) for word in ("750", "50", "100%", "kernel")],
                         [0, 1, 0, 1])

    def test_overlapping_bars_are_collapsed_and_it_says_so(self):
        self.write("t.json",
                   [{"ph": "X", "name": "a", "ts": i, "dur": 50000} for i in range(20000)])
        self.assertIn("--all-rows", self.cli("render", "t.json", "-o", "a.png").stderr)
        self.assertLess(self.size("a.png")[1], 1000)
        self.assertIn("collapsed:", self.words("t.json"))

    def test_every_height_above_the_least_is_drawn(self):
        self.write("deep.json",
                   [{"ph": "X", "name": f"n{depth}", "pid": lane // 3, "tid": lane, "ts": depth,
                     "dur": 100 - 2 * depth} for lane in range(9)
                    for depth in range(5 + 3 * lane)])
        for millimetres in range(80, 160, 5):
            self.cli("render", "deep.json", "--size", f"24cmx{millimetres}mm", "--font-size", "12",
                     "-o", "a.svg")

    def test_several_files_and_a_comparison(self):
        self.write("one.json", [{"ph": "X", "name": "old", "ts": 1000, "dur": 100}])
        self.write("two.json", [{"ph": "X", "name": "new", "ts": 9000, "dur": 200}])
        self.cli("render", "one.json", "two.json", "-o", "a.png")
        self.assertRegex(self.chunks("a.png")[b"iTXt"], rb"one\.json.*two\.json")
        words = self.words("one.json", "two.json", "--compare", "--one-axis")
        self.assertLessEqual({"Before:", "After:", "old", "new", "0", "100"}, set(words))
        self.assertNotIn("9,000", words)

    def test_refusals_keep_the_old_file(self):
        self.write("t.json", bars(3))
        self.write("a.png", "old")
        for options, status, cause in ((["--width", 99999], 1, "limit"), (["--width", 5], 2, "400"),
                                       (["--scale", "x"], 2, "--scale"),
                                       (["--size", "8.5"], 2, "--size"),
                                       (["--size", "2cm"], 2, "narrow"),
                                       (["--size", "9cmx1cm"], 1, "low"),
                                       (["--font-size", "1pt"], 2, "--font-size"),
                                       (["--color-by", "x"], 2, "--color-by"),
                                       (["--compare"], 2, "two files"),
                                       (["--legend", "-1"], 2, "--legend"),
                                       (["--lanes", "absent"], 2, "absent"),
                                       (["-o", "a.jpg"], 2, ".png")):
            done = self.cli("render", "t.json", "-o", "a.png", *options, status=status)
            self.assertIn(cause, done.stderr)
        self.assertEqual((self.folder / "a.png").read_text(), "old")


if __name__ == "__main__":
    main()
