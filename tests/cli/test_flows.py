"""Which arrows flow events make, and what they bind to."""

from support import CliTest, main
from traces import interval


def point(ph, ts, tid, **more):
    return {"ph": ph, "name": "flow", "id": 9, "pid": 1, "tid": tid, "ts": ts, "bp": "e", **more}


def instant(name, ts, tid, **more):
    return {"ph": "i", "name": name, "pid": 1, "tid": tid, "ts": ts, **more}


def request(name, start, end, tid, **more):
    pair = {"name": name, "id": name, "pid": 1, "tid": tid}
    return [{**pair, "ph": "b", "ts": start, **more}, {**pair, "ph": "e", "ts": end}]


class Flows(CliTest):
    def arrows(self, events, *options):
        rows = self.rows(self.write("t.json", events), *options)
        return [(row["from"], row["to"]) for row in rows if row["kind"] == "flow"]

    def test_further_finishes_leave_the_same_source_until_the_next_start(self):
        events = [interval(name, 10 * i, 5) for i, name in enumerate(["graph", "a", "b", "x", "c"])]
        events += [point(ph, 10 * i, 1) for i, ph in enumerate("sffsf")]
        self.assertEqual(self.arrows(events), [("graph", "a"), ("graph", "b"), ("x", "c")])
        self.cli("convert", "t.json", "-o", "part.json", "--to=25us")
        self.assertEqual(sum(row["kind"] == "flow" for row in self.rows("part.json")), 2)

    def test_a_finish_without_a_source_takes_a_start_of_its_time(self):
        events = [interval("host", 0, 50), interval("a", 0, 50, tid=2), interval("b", 0, 50, tid=3)]
        self.assertEqual(self.arrows([*events, point("f", 3, 2), point("f", 7, 2), point("f", 7, 3),
                                      point("s", 7, 1)]), [("host", "a"), ("host", "b")])
        self.assertEqual(self.arrows([*events, point("f", 6, 2), point("s", 7, 1)]), [])

    def test_they_bind_to_instants(self):
        target = [interval("run", 20, 5, tid=2), point("f", 20, 2)]
        for source, name in (([], "post"), ([interval("task", 0, 9)], "post"),
                             ([interval("call", 3, 1)], "call")):
            self.assertEqual(
                self.arrows([*source, instant("post", 3, 1), point("s", 3, 1), *target]),
                [(name, "run")])
        events = [interval("a", 0, 5), point("s", 1, 1), point("f", 6, 2, bp=None),
                  instant("next", 7, 2), interval("later", 9, 1, tid=2)]
        self.assertEqual(self.arrows(events), [("a", "next")])

    def test_they_bind_to_async_intervals_of_their_thread(self):
        events = [*request("send", 0, 9, 1), *request("other", 2, 9, 3), point("s", 5, 1),
                  *request("receive", 10, 19, 2), point("f", 12, 2)]
        self.assertEqual(self.arrows(events), [("send", "receive")])
        self.assertEqual(self.arrows([*events, interval("task", 4, 2)]), [("task", "receive")])

    def test_links_bind_to_instants_and_async_intervals(self):
        self.assertEqual(self.arrows([instant("post", 1, 1, bind_id=4, flow_out=True),
                                      *request("load", 5, 9, 2, bind_id=4, flow_in=True)]),
                         [("post", "load")])

    def test_a_range_lists_the_arrows_that_reach_into_it(self):
        events = [interval("a", 0, 10), point("s", 5, 1), interval("b", 20, 10, tid=2),
                  point("f", 20, 2)]
        for start, end, count in ((0, 8, 1), (8, 30, 1), (11, 12, 1), (0, 4, 0), (21, 30, 0)):
            self.assertEqual(len(self.arrows(events, f"--from={start}us", f"--to={end}us")), count)


if __name__ == "__main__":
    main()
