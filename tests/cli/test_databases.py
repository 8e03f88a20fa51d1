"""The SQLite files of Nsight Systems and rocprofv3."""

import gzip
import json
import random
import sqlite3
from contextlib import closing

from support import CliTest, main

ONE, TWO = (1 << 48 | pid << 24 for pid in (11, 22))
WORK = "start, end, deviceId, streamId, correlationId, globalPid"
NSIGHT = f"""
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'gemm'), (2, 'void gemm<float>()'), (3, 'cudaLaunchKernel'),
  (4, 'worker'), (5, 'epoch'), (6, 'TOKEN=secret'), (7, 'poll');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL ({WORK}, shortName, demangledName, gridX, gridY, gridZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (200, 300, 0, 7, 1, {ONE}, 1, 2, 4, 2, 1),
  (600, 900, 1, 7, 1, {TWO}, 1, 2, 8, 1, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY ({WORK}, copyKind, bytes);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (400, 450, 0, 8, 2, {ONE}, 2, 64);
CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE ({WORK}, graphId);
INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (460, 480, 0, 7, 3, {ONE}, 5);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (100, 110, {ONE | 12}, 1, 3),
  (500, 510, {TWO | 22}, 1, 3);
CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid);
INSERT INTO NVTX_EVENTS VALUES (90, 120, 59, 'step', NULL, {ONE | 12}),
  (80, NULL, 60, NULL, 5, {ONE | 12}), (130, NULL, 34, 'mark', NULL, {ONE | 12}),
  (1, NULL, 75, 'domain', NULL, {ONE | 12});
CREATE TABLE OSRT_API (start, end, globalTid, nameId);
INSERT INTO OSRT_API VALUES (140, 150, {ONE | 12}, 7);
CREATE TABLE ThreadNames (nameId, globalTid);
INSERT INTO ThreadNames VALUES (4, {ONE | 12}), (4, {ONE | 13});
CREATE TABLE PROCESSES (globalPid, pid, name);
INSERT INTO PROCESSES VALUES ({ONE}, 11, 'train'), ({33 << 24}, 33, 'bystander');
CREATE TABLE PROFILER_OVERHEAD AS SELECT 1 AS start, 2 AS end;
CREATE TABLE TARGET_INFO_SYSTEM_ENV AS SELECT 'TOKEN' AS name, 'secret' AS value;
CREATE TABLE TARGET_INFO_SESSION_START_TIME AS SELECT 1700000000000000000 AS utcEpochNs;
"""
ROCPD = """
CREATE TABLE rocpd_all_1f (kind, name, start, end, stack_id, extdata);
INSERT INTO rocpd_all_1f VALUES ('HIP_RUNTIME_API_EXT', 'hipLaunchKernel', 100, 110, 2, '{}'),
  ('MARKER_CORE_RANGE_API', 'roctxThreadRangeA', 90, 500, 1, '{"message": "solve"}'),
  ('kernel', 'saxpy(float*)', 200, 300, 2, '{"x": 64}'),
  ('copy', 'MEMORY_COPY_DEVICE_TO_HOST', 300, 350, 3, '{}');
CREATE VIEW timed AS SELECT *, 5 AS pid, 6 AS tid, 0 AS corr_id FROM rocpd_all_1f;
CREATE VIEW regions AS SELECT *, kind AS category FROM timed WHERE kind LIKE '%API%';
CREATE VIEW kernels AS SELECT *, 2 AS agent_abs_index, 1 AS stream_id, 4 AS queue_id,
  json_extract(extdata, '$.x') AS grid_x, 1 AS grid_y, 1 AS grid_z FROM timed WHERE kind = 'kernel';
CREATE VIEW memory_copies AS SELECT *, 16 AS size, 1 AS stream_id, 0 AS dst_agent_abs_index,
  'CPU' AS dst_agent_type, 2 AS src_agent_abs_index FROM timed WHERE kind = 'copy';
CREATE VIEW processes AS SELECT 5 AS pid, '/opt/app --key secret' AS command;
"""


class Databases(CliTest):
    def make(self, script, name="t"):
        with closing(sqlite3.connect(self.folder / name)) as database:
            database.executescript(script)
        return name

    def pick(self, names, kind, *keys):
        return sorted(tuple(row.get(key) for key in keys) for row in self.rows(*names.split())
                      if row["kind"] == kind)

    def saved(self, name):
        self.cli("convert", name, "-o", "t.json")
        text = (self.folder / "t.json").read_text()
        self.assertNotIn("secret", text)
        return json.loads(text)["traceEvents"]

    def test_nsight(self):
        events = self.saved(self.make(NSIGHT))
        for name in "t", "t.json":
            self.assertEqual(
                self.pick(name, "interval", "start", "duration", "name", "process", "thread"),
                [(80, 820, "epoch", "train 11", "worker"), (90, 30, "step", "train 11", "worker"),
                 (100, 10, "cudaLaunchKernel", "train 11", "worker"),
                 (140, 10, "poll", "train 11", "worker"),
                 (200, 100, "gemm", "GPU 0 (pid 11)", "stream 7"),
                 (400, 50, "Memcpy DtoH", "GPU 0 (pid 11)", "stream 8"),
                 (460, 20, "Graph 5", "GPU 0 (pid 11)", "stream 7"),
                 (500, 10, "cudaLaunchKernel", "Process 22", "Thread 22"),
                 (600, 300, "gemm", "GPU 1 (pid 22)", "stream 7")])
            self.assertEqual(self.pick(name, "instant", "start", "name"), [(130, "mark")])
            self.assertEqual(self.pick(name, "flow", "start", "end"), [(100, 200), (500, 600)])
        self.assertEqual(next(each["args"] for each in events if each["name"] == "gemm"),
                         {"demangledName": "void gemm<float>()", "grid": [4, 2, 1], "device": 0,
                          "stream": 7, "correlation": 1})
        self.assertIn("PROFILER_OVERHEAD", self.cli("stats", "t").stdout)
        report = self.cli("analyze", "t").stdout
        self.assertIn("GPU 0 (pid 11)", report)
        self.assertNotIn("ProfilerStep", report)

    def test_sessions_are_combined_by_their_start(self):
        self.make(NSIGHT, "a")
        self.make(NSIGHT.replace("1700000000000000000", "1700000000000005000"), "b")
        for name in "ab":
            self.cli("convert", name, "-o", name + ".json")
        for names in "a b", "a.json b.json":
            first, second = self.pick(names, "instant", "start")
            self.assertEqual(second[0] - first[0], 5000)

    def test_rocpd(self):
        events = self.saved(self.make(ROCPD))
        self.assertEqual(self.pick("t", "interval", "start", "name", "category", "process"),
                         [(90, "solve", "user_annotation", "app"),
                          (100, "hipLaunchKernel", "cuda_runtime", "app"),
                          (200, "saxpy(float*)", "kernel", "GPU 2"),
                          (300, "MEMORY_COPY_DEVICE_TO_HOST", "gpu_memcpy", "GPU 2")])
        self.assertEqual(self.pick("t", "flow", "start", "end"), [(100, 200)])
        self.assertIn([64, 1, 1], [each.get("args", {}).get("grid") for each in events])

    def test_packed_or_with_a_log_it_is_the_same(self):
        plain = self.rows(self.make(NSIGHT))
        self.write("packed", gzip.compress((self.folder / "t").read_bytes()))
        for name in "packed", self.make("PRAGMA journal_mode = WAL;" + NSIGHT, "logged"):
            self.assertEqual(self.rows(name), plain)

    def test_rows_that_wait_in_the_log_give_a_warning(self):
        name = self.make("PRAGMA journal_mode = WAL;" + NSIGHT)
        with closing(sqlite3.connect(self.folder / name)) as writer:
            writer.executescript("CREATE TABLE later (x)")
            self.assertIn("“-wal”", self.cli("stats", name).stderr)
        self.assertNotIn("“-wal”", self.cli("stats", name).stderr)

    def test_what_is_refused(self):
        endless = """CREATE VIEW kernels AS
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)
                     SELECT 'a' AS name, 1 AS pid, 1 AS start, 2 AS end FROM n WHERE i = 0"""
        self.write("cut", (self.folder / self.make(NSIGHT)).read_bytes()[:9000])
        for name, words in ((self.make("CREATE TABLE a (b)", "other"), "not from Nsight"),
                            (self.make("CREATE TABLE kernels (name)", "odd"), "no column “start”"),
                            (self.make(endless, "endless"), "far more work"), ("cut", "cut off")):
            self.assertIn(words, self.cli("stats", name, status=1).stderr)

    def test_a_row_that_ends_before_it_starts_is_reported(self):
        self.make(NSIGHT.replace("(400, 450,", "(400, 350,"))
        self.assertIn("ends before it", self.cli("stats", "t").stderr)
        self.assertEqual(len(self.pick("t", "interval", "name")), 8)

    def test_random_damage_is_read_or_refused(self):
        whole = (self.folder / self.make("PRAGMA page_size = 512;" + NSIGHT)).read_bytes()
        statuses = set()
        for seed in range(60):
            dice, data = random.Random(seed), bytearray(whole)
            for _ in range(4):
                data[dice.randrange(16, len(data))] = dice.randrange(256)
            result = self.cli("convert", self.write("d", bytes(data)), "-o", "d.json", status=None)
            statuses.add(result.returncode)
            self.assertTrue(result.returncode == 0 or result.stderr.startswith("d: "), seed)
        self.assertEqual(statuses, {0, 1})


if __name__ == "__main__":
    main()
