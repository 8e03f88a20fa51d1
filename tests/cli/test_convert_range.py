"""A saved range reads back with the intervals, names, flows and counter values that it had."""

import json
import random

import support
from traces import interval, random_events


def point(phase, ts, tid):
    return {"ph": phase, "name": "f", "id": 1, "pid": 1, "tid": tid, "ts": ts, "bp": "e"}


def sample(ts, **args):
    return {"ph": "C", "name": "memory", "pid": 1, "ts": ts, "args": args}


def thread_name(tid, name):
    return {"ph": "M", "name": "thread_name", "pid": 1, "tid": tid, "args": {"name": name}}


def pick(rows, kind, *fields):
    return [tuple(row[field] for field in fields) for row in rows if row["kind"] == kind]


class Range(support.CliTest):
    def cut(self, events, *options):
        self.cli("convert", self.write("in.json", events), "-o", "out.json", *options)
        self.assertEqual(self.cli("list", "out.json").stderr, "")
        return self.rows("out.json")

    def saved(self):
        return json.loads((self.folder / "out.json").read_text("utf-8"))

    def test_intervals_stay_whole_and_named(self):
        events = [thread_name(1, "main"), interval("before", 0, 10), interval("across", 10, 100),
                  interval("inside", 20, 1), interval("after", 30, 5),
                  {"ph": "O", "ts": 25}, {"ph": "O", "ts": 31}]
        self.cut(events, "--from", "10us", "--to", "30us")
        self.assertEqual(self.saved(), [events[i] for i in (0, 2, 3, 5)])

    def test_an_unfinished_interval_keeps_its_length(self):
        events = [{"ph": "B", "name": "open", "ts": 5}, interval("last", 900, 100)]
        for options, length in (([], 995_000), (["--unit=cycles", "--clock=1GHz"], 995)):
            rows = self.cut(events, "--to", "800ns" if options else "10us", *options)
            self.assertEqual(pick(rows, "interval", "name", "duration", "unfinished"),
                             [("open", length, True)])
        self.cli("convert", "out.json", "-o", "again.json", "--clock=2GHz")
        self.assertEqual(self.saved()["spanlane"]["end"], 1000)
        self.assertEqual(pick(self.rows("again.json"), "interval", "duration"), [(498,)])

    def test_counters_start_with_the_value_that_they_had(self):
        rows = self.cut([sample(1, a=1, b=2, c=3), sample(2, a=4.50, c=None), sample(15, b=6),
                         sample(30, a=7)], "--from", "10us", "--to", "20us")
        self.assertEqual(pick(rows, "counter", "series", "start", "value"),
                         [("b", 10_000, 2), ("a", 10_000, 4.5), ("b", 15_000, 6)])

    def test_lanes_are_dropped_with_their_names_and_arrows(self):
        events = [thread_name(1, "keep 1"), thread_name(2, "other"), thread_name(3, "keep 2"),
                  sample(1, a=1)]
        for i, (phase, tid) in enumerate(zip("stttf", (1, 3, 2, 1, 3))):
            events += [interval(f"n{i}", 10 * i, 5, tid=tid), point(phase, 10 * i, tid)]
        rows = self.cut(events, "--lanes", "^keep")
        self.assertEqual(pick(rows, "flow", "from", "to"), [("n0", "n1"), ("n3", "n4")])
        self.assertEqual({row.get("thread") for row in rows}, {"keep 1", "keep 2", None})
        self.assertNotIn("other", json.dumps(self.saved()))

        stats = json.loads(self.cli("stats", "--json", "in.json", "--lanes", "^keep").stdout)
        self.assertEqual([stats[key] for key in ("threads", "intervals", "flows",
                                                 "counter_samples")], [2, 4, 2, 0])
        self.assertEqual([row["name"] for row in stats["names"]], ["n0", "n1", "n3", "n4"])

    def test_an_empty_result_is_refused(self):
        self.write("in.json", [interval("a", 0, 1), interval("b", 50, 1)])
        done = self.cli("convert", "in.json", "--from", "10us", "--to", "20us", status=1)
        self.assertIn("the range holds no", done.stderr)
        self.assertIn("nothing", self.cli("convert", "in.json", "--lanes", "nothing",
                                          status=2).stderr)
        self.assertFalse((self.folder / "events.json").exists())

    def test_a_range_of_combined_traces_reads_back_the_same(self):
        fields = "name", "pid", "process", "start", "duration", "unfinished", "args"
        for seed in range(60):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                files = [self.write(f"{i}.json", random_events(rng, 200)) for i in range(2)]
                files.append("--offset=3us")
                start = rng.randrange(10, 120) * 1000 + 250
                limits = f"--from={start}", f"--to={start + 40_000}"
                self.cli("convert", *files, *limits, "-o", "out.json")
                whole, inside = self.rows(*files), self.rows(*files, *limits)
                saved = self.rows("out.json")

                self.assertEqual(pick(saved, "interval", *fields),
                                 pick(inside, "interval", *fields))
                self.assertEqual(pick(saved, "instant", "name", "pid", "start"),
                                 pick(inside, "instant", "name", "pid", "start"))
                self.assertLessEqual(set(pick(saved, "flow", "name", "start", "end")),
                                     set(pick(inside, "flow", "name", "start", "end")))
                self.check_counters(whole, inside, saved, start)

    def check_counters(self, whole, inside, saved, start):
        fields = "start", "pid", "name", "series", "value"
        earlier = {row[1:4]: row[4] for row in pick(whole, "counter", *fields) if row[0] < start}
        samples = pick(saved, "counter", *fields)
        self.assertEqual([row for row in samples if row[0] > start],
                         pick(inside, "counter", *fields))
        for row in samples:
            if row[0] <= start:
                self.assertEqual((row[0], row[4]), (start, earlier[row[1:4]]))


if __name__ == "__main__":
    support.main()
