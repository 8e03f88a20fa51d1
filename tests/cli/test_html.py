import base64
import gzip
import json

from support import CliTest, main

OPENING = '<script id="viewer-data" type="application/json">'
VIEWER = f"<!DOCTYPE html>\n<script>\nlet tag = '{OPENING}';\n{'x' * 300000}\n</script>\n"


def block(content, opening=OPENING, pack=gzip.compress):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return f"{opening}\n{base64.encodebytes(pack(data)).decode()}</script>\n"


def event(phase, time):
    return {"ph": phase, "name": "a", "pid": 1, "tid": 1, "ts": time, "dur": 1}


class Html(CliTest):
    def test_blocks_share_their_ids(self):
        page = VIEWER + block([event("B", 1)]) + block(
            {"traceEvents": [event("E", 4)]}, OPENING.replace("application/json", "text/plain"),
            pack=bytes)
        for line_end in "\n", "\r\n":
            done = self.cli("list", self.write("t.html", page.replace("\n", line_end)))
            self.assertEqual((json.loads(done.stdout)["duration"], done.stderr), (3000, ""))

    def test_a_foreign_block_is_reported_and_saved(self):
        other = b"# BattOr\n1.0 20 4000\n"
        self.write("t.html", VIEWER + block(other) + block([event("X", 1)]))
        self.assertRegex(self.cli("convert", "t.html", "-o", "out.html").stderr,
                         "^t.html:6: .*not JSON")
        blocks = (self.folder / "out.html").read_text().split('<script id="viewer-data"')[1:]
        saved = [base64.b64decode(text[text.index(">") + 1:text.index("<")]) for text in blocks]
        self.assertIn(other, [gzip.decompress(b) if b[:1] == b"\x1f" else b for b in saved])

    def test_a_cut_page_gives_its_whole_events(self):
        page = VIEWER + block([event("X", i * i) for i in range(3000)])
        before = 0
        for end in range(len(VIEWER) + 1000, len(page) - 20, 2501):
            done = self.cli("list", self.write("t.html", page[:end]))
            starts = [json.loads(line)["start"] for line in done.stdout.splitlines()]
            self.assertIn("t.html:6: the page is cut off", done.stderr)
            self.assertEqual(starts, [i * i * 1000 for i in range(len(starts))])
            self.assertGreater(len(starts), before)
            before = len(starts)
        self.assertGreater(before, 2000)

    def test_a_page_without_a_trace(self):
        self.assertIn("no viewer-data block",
                      self.cli("list", self.write("t.html", VIEWER), status=1).stderr)
        self.assertIn("no block of this page",
                      self.cli("list", self.write("t.html", block(b"text")), status=1).stderr)

    def test_an_endless_foreign_block_is_refused(self):
        self.write("t.html", block(b"x" * 30000000) + block([event("X", 1)]))
        done = self.cli("list", "t.html", status=1, env={"SPANLANE_MEMORY_LIMIT": "20"})
        self.assertIn("SPANLANE_MEMORY_LIMIT", done.stderr)


if __name__ == "__main__":
    main()
