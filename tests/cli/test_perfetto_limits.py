"""Protobuf and stacks that are out to take all time or memory."""

import json
import zlib

from protos import BEGIN, END, INSTANT, event, field, message, snapshot, thread, track
from support import CliTest, main

GOOD = thread(2, 7, 8) + event(1, INSTANT, "a", 2) + event(2, INSTANT, "b", 2)


class Limits(CliTest):
    def test_a_packet_that_inflates_without_end(self):
        self.write("t", GOOD + field(1, field(50, zlib.compress(bytes(70 << 20)))))
        self.assertIn(f"at byte {len(GOOD)} unpacks to over the limit of 64 MB",
                      self.cli("stats", "t", status=1).stderr)

    def test_compression_within_compression(self):
        inner = field(1, field(50, zlib.compress(GOOD)))
        self.write("t", GOOD + field(1, field(50, zlib.compress(inner))))
        self.assertIn("inside another", self.cli("stats", "t").stderr)

    def test_many_events_meet_the_memory_limit(self):
        many = field(1, field(50, zlib.compress(event(1, BEGIN) * 1_000_000)))
        self.assertIn("SPANLANE_MEMORY_LIMIT", self.cli(
            "stats", self.write("t", GOOD + many * 500), status=1,
            env={"SPANLANE_MEMORY_LIMIT": "100"}).stderr)

    def test_bytes_that_all_look_like_the_start_of_a_packet(self):
        for junk in b"\n" * 3_000_000, b"\n\x80\x80\x20\x50\x01" * 500_000:
            self.assertEqual(len(self.rows(self.write("t", GOOD + junk + GOOD))), 4)

    def test_deep_annotations(self):
        value = message(_4=1)
        for _ in range(5000):
            value = message(_12=value)
        row = self.rows(self.write("t", GOOD + event(3, INSTANT, "c", 2, _4=value)))[-1]
        self.assertEqual(json.dumps(row["args"][""], ensure_ascii=False),
                         "[" * 32 + '"…"' + "]" * 32)

    def test_a_circle_of_parents_and_a_long_chain_of_clocks(self):
        self.write("t", GOOD + track(3, "x", 4) + track(4, "y", 3) + event(3, INSTANT, "c", 3)
                   + snapshot((6, 0), (128, 0))
                   + b"".join(snapshot((i, 0), (i + 1, 0)) for i in range(128, 50_000))
                   + event(4, INSTANT, "d", 2, outer={"_58": 50_000}))
        self.assertEqual([row["thread"] for row in self.rows("t")][2:], ["x"])
        self.assertRegex(self.cli("stats", "t").stderr, "(?s)no snapshot ties.*form a circle")

    def test_ends_that_fit_nothing_in_a_deep_stack(self):
        self.write("t", GOOD + event(5, BEGIN, "a", 2) * 100_000 + event(6, END, "b", 2) * 100_000)
        self.assertEqual(json.loads(self.cli("stats", "--json", "t").stdout)["unfinished"], 100_000)

    def test_deep_and_circular_stacks(self):
        frames = {i: {"name": f"f{i}", "parent": i - 1 if i else None} for i in range(100_000)}
        frames.update(a={"name": "a", "parent": "b"}, b={"name": "b", "parent": "a"})
        self.write("t", {"stackFrames": frames,
                         "samples": [{"ts": 1, "sf": 99_999}, {"ts": 2, "sf": "a"}]})
        deep, circular = (row["stack"] for row in self.rows("t"))
        self.assertEqual((len(deep), deep[0], deep[-1], circular),
                         (1000, "f0", "f99999", ["b", "a"]))
        self.assertRegex(self.cli("stats", "t").stderr, "(?s)circle was cut.*limit of 1,000 frames")


if __name__ == "__main__":
    main()
