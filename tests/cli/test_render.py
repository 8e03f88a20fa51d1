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
                 "--width", 400)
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

    def test_refusals_keep_the_old_file(self):
        self.write("t.json", bars(3))
        self.write("a.png", "old")
        for options, status, cause in ((["--width", 99999], 1, "limit"), (["--width", 5], 2, "400"),
                                       (["--scale", "x"], 2, "--scale"),
                                       (["--legend", "-1"], 2, "--legend"),
                                       (["--lanes", "absent"], 2, "absent"),
                                       (["-o", "a.jpg"], 2, ".png")):
            done = self.cli("render", "t.json", "-o", "a.png", *options, status=status)
            self.assertIn(cause, done.stderr)
        self.assertEqual((self.folder / "a.png").read_text(), "old")


if __name__ == "__main__":
    main()
