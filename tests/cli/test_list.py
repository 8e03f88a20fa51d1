import csv
import io
import os
import subprocess

from support import CliTest, main

EVENTS = [{"ph": "X", "name": '=a,"b"\n', "cat": "c", "pid": 1, "tid": "t", "ts": 1, "dur": 4,
           "args": {"k": [1.5]}},
          {"ph": "i", "name": "mark", "pid": 1, "ts": 7},
          {"ph": "C", "name": "heap", "pid": 1, "ts": 8, "args": {"used": 0.25}},
          {"ph": "s", "name": "f", "id": 1, "pid": 1, "tid": "t", "ts": 2},
          {"ph": "f", "name": "f", "id": 1, "pid": 1, "tid": "t", "ts": 3, "bp": "e"}]


class List(CliTest):
    def test_every_field(self):
        name = EVENTS[0]["name"]
        self.assertEqual(self.rows(self.write("t.json", EVENTS)), [
            {"kind": "interval", "name": name, "category": "c", "pid": 1, "tid": "t",
             "process": "Process 1", "thread": "t", "start": 1000, "duration": 4000, "self": 4000,
             "depth": 0, "unfinished": False, "args": {"k": [1.5]}, "id": 1, "parent": None},
            {"kind": "instant", "name": "mark", "category": "", "pid": 1, "tid": 0,
             "process": "Process 1", "thread": "Thread 0", "start": 7000, "args": {}, "id": 0,
             "parent": None},
            {"kind": "counter", "name": "heap", "series": "used", "pid": 1, "process": "Process 1",
             "start": 8000, "value": 0.25},
            {"kind": "flow", "name": "f", "from": name, "to": name, "start": 2000, "end": 3000,
             "from_id": 1, "to_id": 1}])
        self.assertEqual({row["file"] for row in self.rows("t.json", self.write("u.json", EVENTS))},
                         {"t.json", "u.json"})

    def test_end_arguments_win(self):
        self.write("t.json", [{"ph": "B", "name": "a", "ts": 1, "args": {"x": 1, "y": 2}},
                              {"ph": "E", "ts": 3, "args": {"y": 3, "z": 2**64 - 1}}])
        self.assertEqual(self.rows("t.json")[0]["args"], {"x": 1, "y": 3, "z": 2**64 - 1})

    def test_csv_keeps_text_as_text(self):
        text = self.cli("list", "--csv", self.write("t.json", EVENTS)).stdout
        rows = list(csv.DictReader(io.StringIO(text)))
        self.assertEqual([row["kind"] for row in rows], ["interval", "instant", "counter", "flow"])
        self.assertEqual((rows[0]["name"], rows[0]["args"], rows[2]["value"]),
                         ("'" + EVENTS[0]["name"], '{"k":[1.5]}', "0.25"))

    def test_a_range_lists_what_reaches_into_it_whole(self):
        rows = self.rows(self.write("t.json", EVENTS), "--from", "2.5us", "--to", "7us")
        self.assertEqual([(row["kind"], row["start"]) for row in rows],
                         [("interval", 1000), ("instant", 7000), ("flow", 2000)])

    def run_into(self, command, output):
        return subprocess.run([os.environ["SPANLANE_CLI"], command, self.write("t.json", EVENTS)],
                              cwd=self.folder, stdout=output, stderr=subprocess.PIPE, text=True)

    def test_a_closed_pipe_ends_it_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in ("list", "stats"):
            done = self.run_into(command, writer)
            self.assertEqual((done.returncode, done.stderr), (1, ""))

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            done = self.run_into("list", full)
        self.assertEqual(done.returncode, 1)
        self.assertIn("No space left", done.stderr)


if __name__ == "__main__":
    main()
