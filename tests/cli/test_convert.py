"""What convert writes: the same JSON value, in each container, also from damaged input."""

import base64
import gzip
import json
import random
from html.parser import HTMLParser

import support
from traces import NAMES, blocks_of, damage, interval, parse_strictly, random_text

TILE = {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "core_trace for tile2,1"}}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.cells, self.images = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "img":
            self.images.append(dict(attrs)["src"])

    def handle_data(self, data):
        if self.tags[-1:] == ["td"]:
            self.cells.append(data)


class Convert(support.CliTest):
    def convert(self, content, *options):
        self.cli("convert", self.write("in.json", content), "-o", "out.json", *options)
        return parse_strictly((self.folder / "out.json").read_bytes())

    def test_digits_and_unknown_fields_survive(self):
        text = (b'{"a":[1.10,{"b":18446744073709551615}],"traceEvents":[{},{"ph":"X","x":1e400,'
                b'"ts":1700000000000000.123,"dur":"2"},{"ph":"Q"},7],"z":"\\ud83d\\u0000"}')
        self.assertEqual(self.convert(text), parse_strictly(text))
        self.assertIn(b"1.10", (self.folder / "out.json").read_bytes())

    def test_a_member_of_any_size_survives(self):
        trace = {"systemTraceEvents": "line\n" * 2_000_000, "traceEvents": [interval("a", 1, 2)]}
        self.assertEqual(self.convert(trace), trace)

    def test_lines_and_unclosed_arrays_become_an_array(self):
        line = json.dumps(interval("a", 1, 2))
        for text in (f"{line}\n{line}\n", f"[{line},\n{line},"):
            self.assertEqual(self.convert(text), [interval("a", 1, 2)] * 2)

    def test_flaws_are_repaired(self):
        saved = self.convert(b'[{ph:"X","name":"C:\\dir\x01\xff","ts":1,"dur":2,'
                             b'"args":{"v":nan,},}]')
        self.assertEqual(saved, [{"ph": "X", "name": "C:\\dir\x01\ufffd", "ts": 1, "dur": 2,
                                  "args": {"v": "nan"}}])

    def test_a_key_with_a_raw_nul_is_no_field_before_or_after(self):
        self.convert(b'[{"ph":"X","ts":1,"dur":2,"ts\0":7}]')
        self.assertEqual([self.rows(name)[0]["start"] for name in ("in.json", "out.json")],
                         [1000, 1000])

    def test_an_array_never_starts_with_what_damage_left(self):
        self.assertEqual(self.convert(b'[,7,{"ph":"i","ts":1}]'), [{"ph": "i", "ts": 1}])

    def test_of_two_stored_settings_the_first_counts(self):
        self.convert(b'{"spanlane":{"version":1,"unit":"ns"},"spanlane":{"version":1,"unit":"s"},'
                     b'"traceEvents":[{"ph":"i","ts":7}]}')
        self.assertEqual([self.rows(name)[0]["start"] for name in ("in.json", "out.json")], [7, 7])

    def test_sound_traces_keep_their_value(self):
        for seed in range(20):
            with self.subTest(seed=seed):
                text = random_text(random.Random(seed))
                self.assertEqual(self.convert(text), parse_strictly(text))

    def test_whatever_loads_reads_back_the_same(self):
        for seed in range(150):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                self.convert(damage(rng, random_text(rng)))
                self.assertEqual(self.rows("out.json"), self.rows("in.json"))

    def test_containers(self):
        # Enough text for many blocks and buffers.
        self.write("in.json", [interval(f"n{i * 7919 % 100003}", i, 1) for i in range(30_000)])
        rows = self.rows("in.json")
        for name, start in (("o.json.gz", b"\x1f\x8b"), ("O.JSON.ZST", b"\x28\xb5\x2f\xfd"),
                            ("o.html", b"<!DOCTYPE html>\n")):
            self.assertEqual(self.cli("convert", "in.json", "-o", name).stderr, "")
            self.assertTrue((self.folder / name).read_bytes().startswith(start))
            self.assertEqual(self.rows(name), rows)

    def test_standard_streams_and_the_default_name(self):
        events = [interval("a", 1, 2)]
        piped = self.cli("convert", "-", "-o", "-", input=json.dumps(events))
        self.assertEqual(json.loads(piped.stdout), events)
        self.cli("convert", self.write("in.json", events))
        self.assertEqual(json.loads((self.folder / "events.json").read_text()), events)

    def test_an_unknown_extension_is_reported(self):
        done = self.cli("convert", self.write("in.json", [interval("a", 1, 2)]), "-o", "out.csv")
        self.assertIn("out.csv: saved as plain JSON", done.stderr)

    def test_a_unit_and_clock_are_stored_before_the_events(self):
        events = [interval("a", 1800, 900)]
        saved = self.convert(events, "--unit", "cycles", "--clock", "1.8GHz")
        self.assertEqual(list(saved.items()), [
            ("spanlane", {"version": 1, "unit": "cycles", "clock_hz": 1_800_000_000}),
            ("traceEvents", events)])
        self.assertEqual([(r["start"], r["duration"]) for r in self.rows("out.json")],
                         [(1000, 500)])

    def test_times_are_saved_in_microseconds(self):
        trace = {"traceEvents": [interval("a", 1500, 250, tts=3000, tdur=125)],
                 "samples": [{"ts": 2000, "sf": 1}]}
        for unit, factor in ("ns", 1 / 1000), ("ms", 1000), ("s", 10**6):
            self.cli("convert", self.write("in.json", trace), "--unit", unit, "-o", "out.json")
            self.assertEqual(json.loads((self.folder / "out.json").read_text()), {
                "traceEvents": [interval("a", 1500 * factor, 250 * factor, tts=3000 * factor,
                                         tdur=125 * factor)],
                "samples": [{"ts": 2000 * factor, "sf": 1}]})
        stored = {"spanlane": {"version": 1, "unit": "ns"}, "traceEvents": [interval("a", 2000, 0)]}
        self.assertEqual(self.convert(stored), {"traceEvents": [interval("a", 2, 0)]})

    def test_an_implied_unit_is_not_stored(self):
        events = [TILE, interval("a", 1, 2)]
        self.assertEqual(self.convert(events, "--unit", "cycles"), events)
        self.assertEqual(self.convert(events, "--unit", "us")["spanlane"]["unit"], "us")

    def test_stored_settings_are_kept_replaced_or_dropped(self):
        trace = {"spanlane": {"version": 1, "unit": "cycles", "note": 1},
                 "traceEvents": [interval("a", 1, 2)]}
        self.assertEqual(self.convert(trace), trace)
        self.assertEqual(self.convert(trace, "--clock", "1GHz")["spanlane"],
                         {"version": 1, "unit": "cycles", "clock_hz": 10**9})
        self.assertNotIn("spanlane", self.convert(trace, "--unit", "us"))

    def test_files_saved_with_settings_version_1_open(self):
        expected = {"nanoseconds.json": [("load", 1500, 250)],
                    "clock.json.gz": [("load", 1000, 500)],
                    "cycles.json.zst": [("load", 1500, 250)],
                    "milliseconds.html": [("load", 1_500_000_000, 250_000_000)],
                    "range.json": [("load", 1_500_000, 250_000), ("open", 1_600_000, 7_400_000)]}
        folder = support.TESTS / "saved" / "version-1"
        self.assertEqual({path.name for path in folder.iterdir()}, set(expected))
        for name, intervals in expected.items():
            self.assertEqual(self.cli("list", folder / name).stderr, "")
            self.assertEqual([(r["name"], r["start"], r["duration"])
                              for r in self.rows(folder / name)], intervals)

    def test_files_saved_with_settings_version_2_open(self):
        folder = support.TESTS / "saved" / "version-2"
        self.assertEqual([(r["name"], r["duration"]) for r in self.rows(folder / "ends.json")],
                         [("open", 505_000), ("last", 5000), ("late", 5000)])
        done = self.cli("stats", "--json", folder / "decimals.json")
        self.assertEqual([(row["name"], row["total"]) for row in json.loads(done.stdout)["names"]],
                         [("host", 10), ("tick", 5)])
        self.assertEqual(done.stderr, "")

    def test_names_stay_text_in_a_page(self):
        events = [interval(name, 10 * i, 5) for i, name in enumerate(NAMES)]
        self.cli("convert", self.write("<i>.json", events), "-o", "out.html")
        text = (self.folder / "out.html").read_text("utf-8")
        page = Page(text)
        self.assertLessEqual({"</script>", "<b>&", "=1+1", "日本"}, set(page.cells))
        self.assertEqual([page.tags.count(tag) for tag in ("script", "b", "i")], [1, 0, 0])
        self.assertEqual([json.loads(block) for block in blocks_of(text)], [events])
        self.assertTrue(base64.b64decode(page.images[0].split(",")[1]).startswith(b"\x89PNG"))

    def test_the_blocks_of_a_page_are_joined_and_foreign_ones_kept(self):
        blocks = [json.dumps({"traceEvents": [interval("a", 1, 2)], "list": [1],
                              "metadata": {"x": 1, "same": True, "clash": 1}}),
                  "# BattOr\n",
                  json.dumps({"traceEvents": [interval("b", 5, 2)], "list": [2],
                              "metadata": {"y": 2, "same": True, "clash": 2}})]
        self.write("in.html", "<!DOCTYPE html>\n" + "".join(
            '<script id="viewer-data" type="application/json">\n'
            f"{base64.b64encode(gzip.compress(block.encode())).decode()}\n</script>\n"
            for block in blocks))
        joined = {"traceEvents": [interval("a", 1, 2), interval("b", 5, 2)], "list": [1, 2],
                  "metadata": {"x": 1, "same": True, "clash": 1, "y": 2}}

        done = self.cli("convert", "in.html", "-o", "-")
        self.assertEqual(json.loads(done.stdout), {**joined, "systemTraceEvents": blocks[1]})
        self.assertRegex(done.stderr, r"clashes.*: metadata\.clash\n")
        self.cli("convert", "in.html", "-o", "out.html")
        saved, foreign = blocks_of((self.folder / "out.html").read_text("utf-8"))
        self.assertEqual((json.loads(saved), foreign.decode()), (joined, blocks[1]))


if __name__ == "__main__":
    support.main()
