"""What convert-guide makes of Markdown that the guide may come to use, and what it refuses."""

import subprocess
from xml.etree import ElementTree

import support

CONVERT = support.TESTS.parent / "build-aux/convert-guide"


class ConvertGuide(support.CliTest):
    def convert(self, text):
        return subprocess.run([CONVERT, self.write("guide.md", text), "guide.ui", "guide.xml"],
                              cwd=self.folder, capture_output=True, text=True)

    def labels(self, text):
        done = self.convert(text)
        self.assertEqual(done.returncode, 0, done.stderr)
        interface = ElementTree.parse(self.folder / "guide.ui")
        return [label.text for label in interface.iterfind(".//property[@name='label']")]

    def test_inline_text(self):
        for text, markup in (("**Save** *all*\n_now_", "<b>Save</b> <i>all</i> <i>now</i>"),
                             ("[a **b**](c.md#d)", "a <b>b</b>"),
                             ("a < b & c", "a &lt; b &amp; c"),
                             (r"2 * 3 * 4, a_b_c, \*d\*, [, ]", "2 * 3 * 4, a_b_c, *d*, [, ]")):
            self.assertEqual(self.labels(text), [markup])
        self.assertRegex(self.labels("`*a* <b>`")[0], r"monospace.*>\*a\* &lt;b&gt;</span>$")

    def test_lists(self):
        self.assertEqual(self.labels("Either:\n- a\n  b\n- c\n\n1. d\n2. e\n"),
                         ["Either:", "•", "a b", "•", "c", "1.", "d", "2.", "e"])

    def test_code_is_kept_as_written(self):
        self.assertEqual(self.labels("Run:\n```sh\n# a\n\n  b <*c*>\n```\nDone.\n"),
                         ["Run:", "# a\n\n  b <*c*>", "Done."])

    def test_table(self):
        self.assertEqual(self.labels("| A | B |\n|---|--:|\n| | c \\| d |\n"),
                         ["A", "B", None, "c | d"])

    def test_refusals_name_the_line(self):
        for block in ("> quoted", "- a\n  - nested", "```\nnever closed", "![lost](lost.png)",
                      "| a | b |\n|---|---|\n| c |", "| a |\n| b |"):
            done = self.convert(f"# Title\n\n{block}\n")
            self.assertEqual(done.returncode, 1, block)
            self.assertRegex(done.stderr, r"^guide\.md:3: ")


if __name__ == "__main__":
    support.main()
