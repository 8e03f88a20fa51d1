"""Extreme files under caps on memory and processor time. Linear cost stays far below the caps, and
quadratic cost far above. Sanitizers need more address space, so these run without them."""

import gzip
import json
import resource

from support import CliTest, main

N = 1_000_000
MEMORY_CAP = 6 << 30
SECONDS_CAP = 60
SOUND = '{"ph":"X","ts":0,"dur":1}'


def apply_caps():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))


def repeat(pattern, count=N):
    """The pattern for each number, which stands for its #."""
    pieces = pattern.split("#")
    return "".join(str(number).join(pieces) for number in range(count))


class Capped(CliTest):
    def run_capped(self, *arguments, status=0, **env):
        return self.cli(*arguments, status=status, preexec_fn=apply_caps,
                        env={"SPANLANE_THREADS": "2", **env})

    def check(self, text, *options, **wanted):
        done = self.run_capped("stats", "--json", "--top=0", self.write("t.json", text), *options)
        report = json.loads(done.stdout)
        self.assertEqual({key: report[key] for key in wanted}, wanted)
        self.assertLess(len(done.stderr), 1000)
        return done.stderr


class Shapes(Capped):
    def test_unclosed_begins(self):
        self.check(repeat('{"ph":"B","ts":#}\n'), intervals=N, unfinished=N)

    def test_ends_that_close_the_outermost(self):
        begins = repeat('{"ph":"B","name":"#","ts":0}\n')
        self.check(begins + begins.replace("B", "E"), intervals=N, unfinished=0)

    def test_mutually_overlapping_intervals(self):
        self.check(repeat('{"ph":"X","ts":#,"dur":2000000}\n'), "--from=1s", intervals=N)

    def test_flows_out_of_a_deep_stack(self):
        self.check(repeat('{"ph":"X","ts":0,"dur":#}\n{"ph":"t","id":1,"ts":#}\n'), flows=N - 1)

    def test_overlapping_async_intervals(self):
        self.check(repeat('{"ph":"b","id":#,"ts":#}\n'), unfinished=N)

    def test_threads(self):
        self.check(repeat('{"ph":"X","tid":#,"ts":0,"dur":1}\n'), threads=N)

    def test_counters(self):
        self.check('{"ph":"C","ts":0,"args":{' + repeat('"#":1,')[:-1] + "}}", counter_samples=N)

    def test_an_error_on_every_line(self):
        self.check(repeat('{"ph":"X","name":"a "#"","ts":1} ' + SOUND + "\n"), intervals=N,
                   warnings=N)

    def test_damage_that_never_ends(self):
        for piece in ("{", "[", '{"', '{"a":', '{"a":[', '[{"a":"', ']}', '\\', '{"a":[[]],"b":['):
            self.check(f"[{SOUND}," + piece * 4 * N + f'"",\n{SOUND},\n{SOUND}]', end=1000)

    def test_damage_at_the_bottom_of_a_large_value(self):
        self.check(f"[{SOUND}," + '{"a":[' * 250 + "1," * 80 * N + f"?,{SOUND}]", intervals=2)

    def test_arguments_of_both_ends(self):
        arguments = '"args":{' + repeat('"#":1,', N // 2) + '"z":1}'
        self.write("t.json", f'[{{"ph":"B","ts":0,{arguments}}},{{"ph":"E","ts":1,{arguments}}}]')
        row = json.loads(self.run_capped("list", "t.json").stdout)
        self.assertEqual(len(row["args"]), N // 2 + 1)

    def test_values_of_one_wide_counter_event(self):
        self.write("t.json", '{"ph":"C","ts":0,"args":{' + repeat('"#":1,', N // 5) + '"z":1}}')
        self.assertEqual(self.run_capped("list", "t.json").stdout.count("\n"), N // 5 + 1)


class Limits(Capped):
    def test_nesting(self):
        for depth, count in ((512, 2), (513, 1)):
            text = f'[{{"ph":"i","ts":0,"a":{"[" * depth}1{"]" * depth}}},{{"ph":"i","ts":0}}]'
            self.assertEqual("limit of 512" in self.check(text, instants=count), count == 1)

    def refusal_of_bomb(self, start, filling, *command, **env):
        """A small gzip file of 20 GB of text."""
        member = gzip.compress(filling.encode() * (10 * N // len(filling)))
        self.write("t.gz", gzip.compress(start.encode()) + member * 2000)
        return self.run_capped(*command, "t.gz", status=1, **env).stderr

    def test_an_endless_event(self):
        self.assertRegex(self.refusal_of_bomb(f'[{SOUND},\n{{"name":"', "a", "list"),
                         r"t.gz:2: .*512.0.MB.*size of one event")

    def test_endless_space(self):
        self.assertIn("size of one event", self.refusal_of_bomb(f"[{SOUND}", " ", "list"))

    def test_endless_events_stop_below_the_address_space_cap(self):
        self.assertIn("SPANLANE_MEMORY_LIMIT", self.refusal_of_bomb("[", SOUND + ",", "list"))

    def test_endless_rows_that_are_all_alike(self):
        for start, row in (("", "q,1,2,n\n"), ("", "q,5000000000,5000000001,n\n"),
                           (",a,\n", "0,1,2\n")):
            said = self.refusal_of_bomb(start, row, "stats", SPANLANE_MEMORY_LIMIT="300")
            self.assertRegex(said, "more than 300.0.MB")

    def test_endless_rows_of_no_use(self):
        for row in " " * 99 + "\n", "x" * 99 + "\n":
            self.assertRegex(self.refusal_of_bomb("q,1,2,n\n" * 200, row, "stats"),
                             r"t.gz:\d+: no row within 128.0.MB")

    def test_no_memory_to_unpack_is_no_damage(self):
        """The frame asks for a window of 2 GiB, and has one raw block."""
        text = f"[{SOUND}]".encode()
        frame = b"\x28\xb5\x2f\xfd\x00\xa8" + (len(text) << 3 | 1).to_bytes(3, "little") + text
        self.check(frame, intervals=1)
        done = self.cli("stats", "t.json", status=1,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2))
        self.assertEqual(done.stderr, "t.json: there is not enough memory to unpack it\n")

    def test_the_memory_limit_can_be_set(self):
        for start, filling in (("[", SOUND + ","), ('{"traceEvents":[],', '"a":1,')):
            said = self.refusal_of_bomb(start, filling, "stats", SPANLANE_MEMORY_LIMIT="50")
            self.assertRegex(said, "more than 50.0.MB")


if __name__ == "__main__":
    main()
