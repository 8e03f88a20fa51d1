"""Cut and corrupt protobuf."""

import gzip
import random
import zlib

from protos import INSTANT, event, field, thread
from support import CliTest, main

HEAD = thread(2, 7, 8)
PACKETS = [event(1000 + i, INSTANT, f"event {i}", 2) for i in range(40)]
WHOLE = HEAD + b"".join(PACKETS)


def offset_of(index):
    return len(HEAD) + sum(map(len, PACKETS[:index]))


class Damage(CliTest):
    def read(self, data):
        done = self.cli("list", self.write("t", data))
        return [int(line.split('"event ')[1].split('"')[0]) for line in done.stdout.splitlines()
                if '"event ' in line], done.stderr

    def test_a_cut_anywhere_keeps_the_whole_packets(self):
        for extra in range(1, len(PACKETS[9])):
            self.assertEqual(self.read(WHOLE[:offset_of(9) + extra]), (
                list(range(9)),
                f"t: the trace is cut off within a packet, which is lost: byte {offset_of(9)}\n"))

    def test_a_wrong_tag_or_length_costs_one_packet(self):
        for index in 0, 1, 20, 38:
            for head in b"\0\0", b"\n\x05", b"\n\xff\xff\xff\x7f", b"\n" + b"\xff" * 12:
                at = offset_of(index)
                numbers, warning = self.read(WHOLE[:at] + head + WHOLE[at + 2:])
                self.assertEqual(numbers, [i for i in range(40) if i != index], (index, head))
                self.assertRegex(warning, rf"not a whole packet.*: byte ({at}|{at + 7})\n")

    def test_damage_at_the_very_start(self):
        self.assertEqual(self.read(b"\0\1\2" + WHOLE[5:])[0], list(range(40)))

    def test_cut_compression(self):
        for data in gzip.compress(WHOLE)[:-60], field(1, field(50, zlib.compress(WHOLE)[:-60])):
            numbers, warning = self.read(data)
            self.assertEqual(numbers, list(range(max(len(numbers), 10))))
            self.assertRegex(warning, "cut off")

    def test_random_bytes_cost_only_their_neighbours(self):
        for seed in range(40):
            dice = random.Random(seed)
            index = dice.randrange(2, 37)
            at = offset_of(index) + dice.randrange(len(PACKETS[index]))
            self.write("t", WHOLE[:at] + dice.randbytes(4) + WHOLE[at + 4:])
            done = self.cli("list", "t")
            for i in set(range(40)) - {index, index + 1}:
                self.assertIn(f'"event {i}"', done.stdout, seed)


if __name__ == "__main__":
    main()
