"""A zip or tar is read as its traces, combined."""

import gzip
import io
import json
import lzma
import random
import subprocess
import tarfile
import zipfile

from support import CliTest, main
from test_html import block
from traces import interval

TABLE = "name,start,end\nload,1,3\n"
MAPPING = "--columns", "name=1,start=2,end=3", "--unit", "ms"


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


class Unseekable(io.BytesIO):
    """Makes zipfile write each size after the data, as it does into a pipe."""

    def seek(self, *arguments):
        raise OSError


def as_zip(files, method=zipfile.ZIP_DEFLATED, sink=io.BytesIO):
    out = sink()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return out.getvalue()


def as_tar(files, mode="w", **options):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode, **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return out.getvalue()


PACKERS = {
    "zip": as_zip,
    "stored zip": lambda files: as_zip(files, zipfile.ZIP_STORED),
    "streamed zip": lambda files: as_zip(files, sink=Unseekable),
    "streamed stored zip": lambda files: as_zip(files, zipfile.ZIP_STORED, Unseekable),
    "tar": as_tar,
    "GNU tar": lambda files: as_tar(files, format=tarfile.GNU_FORMAT),
    "tar.gz": lambda files: as_tar(files, "w:gz"),
    "tar.bz2": lambda files: as_tar(files, "w:bz2"),
    "tar.xz": lambda files: as_tar(files, "w:xz"),
    "tar.gz in a zip": lambda files: as_zip({"all.tgz": as_tar(files, "w:gz")}),
}


def rank(name, base, count=1):
    return {"baseTimeNanoseconds": base,
            "traceEvents": [interval(name, 10 * i, 5) for i in range(count)]}


class Archives(CliTest):
    def starts(self, *arguments, warns=r"\A\Z"):
        done = self.cli("list", *arguments)
        self.assertRegex(done.stderr, warns)
        return [(row["name"], row["start"]) for row in map(json.loads, done.stdout.splitlines())]

    def refusal(self, data, **options):
        return self.cli("list", self.write("a", data), status=1, **options).stderr

    def test_it_is_the_same_as_its_files(self):
        files = {"größe.json": rank("a", 7000, 3000),
                 "r1.json.gz": gzip.compress(as_bytes(rank("b", 9000))),
                 "r2.html": block(rank("c", 5000)),
                 "late.json": {"notes": "x" * 100_000, **rank("d", 6000)}}
        expected = self.rows_of_any_file(*(self.write(*item) for item in files.items()))
        for kind, pack in PACKERS.items():
            with self.subTest(kind):
                self.assertEqual(self.rows_of_any_file(self.write("a", pack(files))), expected)
                done = self.cli("list", "-", input=pack(files), encoding=None)
                self.assertEqual((done.stdout.replace(b"standard input/", b"a/"), done.stderr),
                                 (self.cli("list", "a", encoding=None).stdout, b""))

    def test_a_tar_of_the_oldest_kind(self):
        files = self.write("0.json", rank("a", 0)), self.write("1.json", rank("b", 2000))
        subprocess.run(["tar", "--format=v7", "-cf", "a", *files], cwd=self.folder, check=True)
        self.assertEqual(self.starts("a"), [("a", 0), ("b", 2000)])

    def test_it_is_saved_as_it_is_shown(self):
        self.write("a.zip", as_zip({"0.json": rank("a", 0), "1.json": rank("b", 2000)}))
        self.cli("convert", "a.zip", "-o", "out.json")
        self.assertEqual(self.starts("out.json"), [("a", 0), ("b", 2000)])
        self.assertIn("another format",
                      self.cli("convert", "a.zip", "-o", "a.zip", status=1).stderr)

    def test_beside_other_files_it_moves_as_one(self):
        self.write("a.zip", as_zip({"0.json": rank("a", 0), "1.json": rank("b", 2000)}))
        self.write("t.json", [interval("t", 1, 1)])
        self.assertEqual(self.starts("a.zip", "t.json", "--offset", "5us"),
                         [("a", 0), ("b", 2000), ("t", 6000)])
        self.assertEqual(self.starts("t.json", "a.zip", "--offset", "5us"),
                         [("t", 1000), ("a", 5000), ("b", 7000)])
        self.assertEqual(self.starts("t.json", "a.zip"), [("t", 1000), ("a", 0), ("b", 2000)])
        self.assertEqual(self.starts("a.zip", "--align-start"), [("a", 0), ("b", 0)])

    def test_what_file_managers_add_is_passed_over(self):
        self.write("a.zip", as_zip({"run/": "", "run/.DS_Store": b"\0\1",
                                    "run/t.json": rank("a", 0),
                                    "__MACOSX/run/._t.json": b"\0\5\x16\7"}))
        self.assertEqual(self.starts("a.zip"), [("a", 0)])

    def test_other_files_are_named_and_left_out(self):
        others = {"README": "Read me", "config.json": {"ranks": [1, 2]}, "empty.json": "",
                  "soil.json": [{"sample": "soil", "ph": "6.5"}], "model.bin": bytes(range(32)) * 9,
                  "a.h": "struct a {\n\tint x;\n};\nint f (int start, int end);\n",
                  "loss.csv": TABLE, "names.json": [{"ph": "M", "name": "process_name"}]}
        for name, content in others.items():
            with self.subTest(name):
                self.write("a", as_tar({name: content, "0.json": rank("a", 0),
                                        "1.json": rank("b", 2000)}))
                self.assertEqual(self.starts("a", warns=rf"\Aa: left out.*{name}.*\n\Z"),
                                 [("a", 0), ("b", 2000)])

    def test_without_a_trace_it_is_refused(self):
        self.assertRegex(self.refusal(as_zip({"notes.txt": "hi"})), "no trace.*\n.*notes.txt")
        self.assertIn("no trace", self.refusal(as_zip({})))
        self.assertIn("--unit", self.refusal(as_zip({"README": "hi", "t.csv": TABLE})))
        encrypted = bytearray(as_zip({"t.json": rank("a", 0)}))
        encrypted[6] |= 1
        self.assertIn("a/t.json: left out, because it is encrypted", self.refusal(bytes(encrypted)))

    def test_table_options_touch_only_its_tables(self):
        trace = [interval("k", 2, 1)]
        self.write("a.zip", as_zip({"k.json": trace, "t.csv": TABLE}))
        self.assertEqual(self.starts("a.zip", *MAPPING), [("k", 2000), ("load", 10**6)])
        self.write("a.zip", as_zip({"k.json": trace, "q.tsv": "q\t1\t2\tblur\n"}))
        self.assertEqual(self.starts("a.zip", "--unit", "ms"), [("k", 2000), ("blur", 10**6)])
        self.write("a.zip", as_zip({"k.json": as_bytes(trace).decode().encode("utf-16")}))
        self.assertEqual(self.starts("a.zip", "--unit", "ns", "--encoding", "UTF-16"), [("k", 2)])

    def test_a_cut_archive_gives_what_is_whole(self):
        files = {"0.json": rank("a", 0, 10), "1.json": rank("b", 0, 5000)}
        for data in as_tar(files), as_zip(files, zipfile.ZIP_STORED):
            cut = data[:len(data) // 2]
            self.assertEqual(len(self.starts(self.write("a", cut), warns="a/1.json: .*unpacked")),
                             cut.count(b'"dur": 5') - cut.endswith(b"5"))
        data = as_tar(files)
        self.write("a", data[:data.index(b"1.json")])
        self.assertEqual(len(self.starts("a", warns="files may be missing")), 10)

    def test_a_wrong_checksum_is_reported_and_loses_nothing(self):
        data = bytearray(as_zip({"0.json": rank("a", 0, 10), "1.json": rank("b", 0)}))
        data[14] ^= 1
        self.assertEqual(len(self.starts(self.write("a", bytes(data)), warns="a/0.json: ")), 11)
        data = bytearray(as_tar({"0.json": rank("a", 0), "pad": bytes(300_000)}, "w:gz"))
        data[-6] ^= 1
        self.assertEqual(len(self.starts(self.write("a", bytes(data)), warns="is damaged")), 1)

    def test_cut_anywhere_it_never_passes_for_whole(self):
        chance = random.Random(13)
        for kind, pack in PACKERS.items():
            files = {f"{i}.json": rank(f"r{i}", 0, chance.randint(1, 2000)) for i in range(3)}
            data = pack(files)
            whole = self.starts(self.write("a", data))
            for length in chance.sample(range(len(data)), 6):
                with self.subTest(kind, length=length):
                    done = self.cli("list", self.write("a", data[:length]), status=None)
                    found = [(row["name"], row["start"])
                             for row in map(json.loads, done.stdout.splitlines())]
                    self.assertIn(done.returncode, (0, 1))
                    self.assertEqual(found, whole[:len(found)])
                    self.assertTrue(found == whole or done.stderr)

    def test_the_gate_fails_where_a_trace_was_lost(self):
        whole = {"0.json": rank("a", 0), "1.json": rank("b", 0)}
        self.write("before", as_tar(whole))
        for after, status in ((as_tar({**whole, "README": "hi", "loss.csv": TABLE}), 0),
                              (as_tar({**whole, ".ninja_log": "# ninja log v5\n"}), 0),
                              (as_tar({**whole, "1.json": ""}), 1),
                              (as_tar({**whole, "1.json": '{"traceEvents":[{"ph'}), 1),
                              (as_tar({**whole, "1.json": "q,0,1,a\nq,0,1,a\nq,9,1,b\n"}), 1),
                              (as_tar(whole)[:1024], 1), (as_tar(whole, "w:gz")[:-4], 1)):
            self.cli("diff", "before", self.write("after", after), "--fail-above", 5, status=status)

    def test_limits(self):
        small = {"SPANLANE_MEMORY_LIMIT": "5"}
        nested = rank("a", 0)
        for _ in range(5):
            nested = as_zip({"inner": nested})
        self.assertIn("4 archives inside each other", self.refusal(nested))
        many = as_tar({f"{i}.json": rank("a", 0, 10_000) for i in range(12)}, "w:gz")
        self.assertIn("SPANLANE_MEMORY_LIMIT", self.refusal(many, env=small))
        zeros = lzma.compress(as_tar({"zeros": bytes(20_000_000), "t": rank("a", 0)}), preset=0)
        self.assertIn("a hundred times its size", self.refusal(zeros, env=small))
        folder = tarfile.TarInfo("folder")
        folder.type = tarfile.DIRTYPE
        self.assertRegex(self.refusal(gzip.compress(folder.tobuf() * 100_001, 1)), "100,000 files")


if __name__ == "__main__":
    main()
