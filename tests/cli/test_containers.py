import bz2
import gzip
import json
import lzma
import subprocess
import zlib

from support import CliTest, main

EVENTS = [{"ph": "X", "name": f"é{i * 7919 % 1000}", "ts": i, "dur": 1} for i in range(12000)]
TEXT = json.dumps(EVENTS, ensure_ascii=False).encode()


def zstd(data, *options):
    return subprocess.run(["zstd", "-cq", *options], input=data, capture_output=True).stdout


PACKERS = gzip.compress, zstd, lzma.compress, bz2.compress


class Containers(CliTest):
    def count(self, data, *options, warns=r"\A\Z"):
        done = self.cli("stats", "--json", "--top", 0, self.write("t.bin", data), *options)
        self.assertRegex(done.stderr, warns)
        return json.loads(done.stdout)["intervals"]

    def test_packing_changes_nothing(self):
        plain = self.cli("list", self.write("t.json", TEXT)).stdout.encode()
        for data in (TEXT, b"\xef\xbb\xbf" + TEXT, gzip.compress(TEXT), zstd(TEXT),
                     zstd(gzip.compress(TEXT)), lzma.compress(TEXT), bz2.compress(TEXT)):
            done = self.cli("list", "-", input=data, encoding=None)
            self.assertEqual((done.stdout, done.stderr), (plain, b""))

    def test_several_members(self):
        for pack in PACKERS:
            members = [pack(piece) for piece in (TEXT[:1], b"", TEXT[1:200001], TEXT[200001:])]
            self.assertEqual(self.count(b"".join(members)), len(EVENTS))

    def test_a_member_that_is_cut_in_its_first_bytes(self):
        for pack in PACKERS:
            name = self.write("cut", pack(TEXT) + pack(TEXT)[:1])
            self.assertIn("cut off", self.cli("stats", name).stderr)

    def test_gzip_padded_with_zeros(self):
        self.assertEqual(self.count(gzip.compress(TEXT) + bytes(512)), len(EVENTS))

    def test_bytes_after_the_end_are_no_damage(self):
        for pack in PACKERS:
            self.assertEqual(self.count(pack(TEXT) + b"\r\n"), len(EVENTS))
            self.assertEqual(self.count(pack(TEXT) + b"exit 0\n",
                                        warns=r"\At.bin: ignored other bytes.*whole\n\Z"),
                             len(EVENTS))

    def test_cut_xz_and_bzip2_give_all_that_can_be_unpacked(self):
        for data, unpacker in ((lzma.compress(TEXT), lzma.LZMADecompressor),
                               (bz2.compress(TEXT, 1), bz2.BZ2Decompressor)):
            for length in len(data) // 2, len(data) * 7 // 8, len(data) - 1:
                stream = unpacker()
                text = stream.decompress(data[:length])
                while more := stream.decompress(b""):
                    text += more
                self.assertEqual(self.count(data[:length], warns="compressed data is cut off"),
                                 text.count(b"}"))

    def test_cut_gzip_gives_every_whole_event(self):
        data = gzip.compress(TEXT)
        for length in (*range(500, len(data), len(data) // 7), len(data) - 1):
            whole = zlib.decompressobj(31).decompress(data[:length]).count(b"}")
            self.assertEqual(self.count(data[:length], warns="compressed data is cut off"), whole)

    def test_cut_zstd_gives_every_whole_block(self):
        data = zstd(TEXT)
        for length in (len(data) // 2, len(data) - 9, len(data) - 1):
            count = self.count(data[:length], warns="compressed data is cut off")
            self.assertGreaterEqual(count, zstd(data[:length], "-d").count(b"}"))
            self.assertGreater(count, 0)

    def test_a_wrong_checksum_is_reported_and_loses_nothing(self):
        for data, place in ((gzip.compress(TEXT), -6), (zstd(TEXT), -2)):
            damaged = bytearray(data)
            damaged[place] ^= 1
            self.assertEqual(self.count(bytes(damaged), warns="is damaged"), len(EVENTS))

    def test_nothing_to_unpack(self):
        done = self.cli("list", self.write("t.gz", gzip.compress(TEXT)[:12]), status=1)
        self.assertIn("cut off or damaged", done.stderr)

    def test_a_bad_character_costs_only_itself(self):
        for encoding, bad in (("UTF-16LE", b"\x00\xd8"), ("UTF-32BE", b"\xff" * 4),
                              ("CP1252", b"\x81"), ("UTF-8", b"\xff")):
            before, after = ("q,1,2,é\n" * 20000 + "q,3,4,a").encode(encoding), "b\nq,5,6,é\n"
            self.write("t.csv", before + bad + after.encode(encoding))
            done = self.cli("list", "t.csv", "--encoding", encoding)
            self.assertRegex(done.stderr, r"\At.csv:20001: replaced a character[^(]*\n\Z")
            self.assertEqual([json.loads(line)["name"] for line in done.stdout.splitlines()],
                             ["é"] * 20000 + ["a\ufffdb", "é"])

    def test_a_cut_character_costs_only_itself(self):
        self.assertEqual(self.count(TEXT.decode().encode("utf-16")[:-1], "--encoding", "UTF-16",
                                    warns="character that is cut off"), len(EVENTS))

    def test_other_encodings_are_an_explicit_choice(self):
        self.write("t.json", gzip.compress(TEXT.decode().encode("utf-16")))
        self.assertIn("--encoding UTF-16", self.cli("list", "t.json", status=1).stderr)
        self.assertEqual(self.rows("t.json", "--encoding", "UTF-16")[1]["name"], "é919")
        self.assertIn("runes", self.cli("list", "t.json", "--encoding=runes", status=1).stderr)


if __name__ == "__main__":
    main()
