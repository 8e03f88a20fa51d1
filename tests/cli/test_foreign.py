"""Files of another kind are refused by name, and what only resembles them is read."""

import gzip
import json

from support import CliTest, main
from test_archives import as_zip
from traces import interval

FILLER = bytes(range(16)) * 8
KINDS = [
    ("00220001\nf0000000\n000406ff\n70dbfffe\n" * 3, "AI Engine.*parse.py"),
    ("  demo 4021   77.000100:    250000 cpu-clock:  55d0 main+0x5 (/bin/demo)\n", "perf script"),
    ("# ========\n#\ndemo 40/41 [002] 77.000100: cycles:u: \n\t55d0 main (/d)\n", "perf script"),
    ("main;parse (a.py:1);read 12\nmain;draw, twice 3\nmain 1\n", "folded stacks"),
    ("main 1\nmain;f(1,2,3,x) 4\n" * 30, "folded stacks"),
    ({"$schema": "https://www.speedscope.app/file-format-schema.json"}, "speedscope profile"),
    ({"meta": {"interval": 1, "stackwalk": 1}, "threads": []}, "Firefox"),
    ({"resourceSpans": []}, "OpenTelemetry"),
    ("  1000   82   3 0x80000000 DASM(00000093) #; {'stall': 0}\n", "tracevis.py"),
    ("$date today $end\n$timescale 1ns $end\n", "VCD"),
    ("# callgrind format\nevents: Ir\n", "Callgrind"),
    (b"NVIDIA Tegra Profiler Report 2025" + FILLER, "nsys export --type sqlite"),
    (b"PERFILE2" + FILLER, "perf.data"),
    (b"\x17\x08Dtracing6" + FILLER, "trace-cmd"),
    (b"go 1.22 trace\0\0\0" + FILLER, "go tool trace"),
    (as_zip({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<a/>"}), "as CSV"),
    (b"7z\xbc\xaf\x27\x1c" + FILLER, "Unpack it"),
    (b"\x89PNG\r\n\x1a\n" + FILLER, "picture"),
    ('<?xml version="1.0"?>\n<svg width="1"><path d="M 1,2,3,z"/></svg>\n', "picture"),
    (b"\x7fELF" + FILLER, "object file"),
]


class Foreign(CliTest):
    def test_each_kind_is_named(self):
        for content, reason in KINDS:
            with self.subTest(reason):
                plain = (self.folder / self.write("f", content)).read_bytes()
                for name in "f", self.write("f.gz", gzip.compress(plain)):
                    self.assertRegex(self.cli("list", name, status=1).stderr,
                                     rf"\A{name}: .*{reason}.*\n\Z")

    def test_a_ninja_log_can_be_mapped_as_a_table(self):
        log = self.write("log", "# ninja log v5\n1\t20\t0\ta.o\tf00d\n5\t30\t0\tb.o\tbeef\n")
        rows = self.rows(log, "--columns=start=1,end=2,name=4", "--unit=ms")
        self.assertEqual([row["duration"] for row in rows], [19_000_000, 25_000_000])

    def test_look_alikes_are_read(self):
        event = interval("a", 1, 1, args={"nodes": [], "callFrame": "speedscope.app"})
        for content in ("q;1;2;step 7\nq;3;4;step 8\n", {"traceEvents": [event]},
                        "sh-1 [001] 8.1: irq: a=1\n" + json.dumps([event]), "BZh9,1,2,a\n",
                        "q" * 257 + "ustard,1,2,a\n"):
            with self.subTest(content):
                self.assertEqual(self.rows(self.write("f", content))[0]["kind"], "interval")


if __name__ == "__main__":
    main()
