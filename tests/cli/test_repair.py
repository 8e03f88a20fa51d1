"""Damage that costs no event: decimal commas, bare text, broken arguments and broken members."""

import random

from support import CliTest, main
from traces import parse_strictly

BROKEN_VALUES = ['', '"a "b" c"', '"5" disk"', '"C:\\"', '"{"k": 1, "j": 2, "l": 3}"', '[1,,2]',
                 '12:30:05', '"open', '{"inner": N/A}', '[1, 2', "{'a': 1}", '"saw "k": 3, "z": 7"']


def event(name, args="{}", order=0):
    fields = ['"ph":"X"', f'"name":"{name}"', '"ts":1', '"dur":2']
    fields.insert(order, f'"args":{args}')
    return "{" + ",".join(fields) + "}"


class Repair(CliTest):
    def read(self, text, says):
        """The rows, which a saved copy must give too, and then without a warning."""
        self.assertRegex(self.cli("convert", self.write("t.json", text), "-o", "out.json").stderr,
                         says)
        self.saved = parse_strictly((self.folder / "out.json").read_bytes())
        self.assertEqual(self.cli("list", "out.json").stderr, "")
        self.assertEqual(self.rows("out.json"), self.rows("t.json"))
        return self.rows("t.json")

    def test_decimal_commas(self):
        rows = self.read('[{"ph":"X","ts":12,5,"dur":200,25},\n'
                         '{"ts": -1,5e+01, "dur": 3, "ph": "X", "args": {"a": 0,75, "b": [1,5]}},\n'
                         '{"ph":"C","name":"c","ts":3,"args":{"v":2,5}}]',
                         r"t.json:1: column 19: read a comma in a number.*3 times")
        self.assertEqual([(row["start"], row.get("duration")) for row in rows],
                         [(12500, 200250), (-15000, 3000), (3000, None)])
        self.assertEqual((rows[1]["args"], rows[2]["value"]), ({"a": 0.75, "b": [1, 5]}, 2.5))

    def test_digit_groups_are_not_taken_for_a_decimal_comma(self):
        done = self.cli("list", self.write("t.json", '[{"ph":"X","ts":1,234,567,"dur":1},'
                                           + event("kept") + "]"))
        self.assertEqual((done.stdout.count("\n"), "skipped damaged" in done.stderr), (1, True))

    def test_bare_text(self):
        for text in "N/A", "<unknown>", "not set", "50 %", "∞":
            rows = self.read('[{"ph":"X","name":%s,"ts":1,"dur":2,"args":{"a": %s }}]'
                             % (text, text), "not JSON as text")
            self.assertEqual([(row["name"], row["args"]) for row in rows], [(text, {"a": text})])

    def test_damage_in_an_argument_costs_that_argument(self):
        for value in BROKEN_VALUES:
            with self.subTest(value=value):
                shapes = ['{"bad":%s,"x":1,"y":"s"}', '{"x":1,"bad":%s,"y":"s"}',
                          '{"x":1,"y":"s","bad":%s}']
                events = [event("e", shape % value, order) for shape in shapes for order in (0, 4)]
                rows = self.read("[" + ",\n".join(events) + "]", "skipped a damaged argument.*6 t")
                self.assertEqual([row["args"] for row in rows], [{"x": 1, "y": "s"}] * 6)

    def test_a_cut_line_does_not_swallow_the_next_event(self):
        whole = event("cut", '{"text":"abc","n":12}', 4)
        # After a colon, the next event is a sound value.
        for length in (n for n in range(1, len(whole)) if whole[n - 1] != ":"):
            for order in 0, 4:
                self.write("t.json", "\n".join([event("a"), whole[:length], event("b", order=order),
                                                event("c")]))
                self.assertEqual([row["name"] for row in self.rows("t.json")], ["a", "b", "c"])

    def test_damage_in_a_top_level_value_costs_that_value(self):
        self.write("early.json", '{"baseTimeNanoseconds":5000,"traceEvents":[%s]}' % event("a"))
        events = '"traceEvents":[%s]' % event("b")
        for value in BROKEN_VALUES:
            for members in (["@", "#", events], ["#", "@", events], [events, "@", "#"],
                            [events, "#", "@"]):
                with self.subTest(value=value, members=members):
                    text = ",\n".join(members).replace("#", '"baseTimeNanoseconds":8000')
                    self.read("{" + text.replace("@", f'"bad":{value}') + "}", "t.json:")
                    self.assertEqual(self.saved.keys() - {"bad"},
                                     {"baseTimeNanoseconds", "traceEvents"})
                    self.assertEqual([row["start"] for row in self.rows("early.json", "t.json")],
                                     [1000, 4000])

    def test_a_damaged_top_level_object_keeps_its_sound_members(self):
        self.read('{"traceEvents":[%s],"metadata":{"command":"a "b"","rate":1,5,"os":"x"}}'
                  % event("a"), "outside the events")
        self.assertEqual(self.saved["metadata"], {"rate": 1.5, "os": "x"})

    def test_many_damaged_events_across_blocks(self):
        rng = random.Random(1)
        events = [event(i, '{"bad":%s,"n":%d}' % (rng.choice(BROKEN_VALUES + ["1"] * 9), i),
                        rng.randrange(5)) for i in range(30000)]
        rows = self.read("[" + ",".join(events) + "]", "skipped a damaged argument")
        self.assertEqual([(row["name"], row["args"]["n"]) for row in rows],
                         [(str(i), i) for i in range(30000)])


if __name__ == "__main__":
    main()
