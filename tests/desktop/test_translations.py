"""The translations follow the sources. After changing any text, run update-translations."""

import subprocess

import support

ROOT = support.TESTS.parent
PO = ROOT / "po"


class Translations(support.CliTest):
    def setUp(self):
        super().setUp()
        self.check(ROOT / "build-aux/update-translations", self.folder)

    def check(self, *command):
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[:3000])

    def test_potfiles_is_complete(self):
        self.assertEqual((PO / "POTFILES").read_text(), (self.folder / "POTFILES").read_text())

    def test_each_language_is_complete_and_sound(self):
        languages = (PO / "LINGUAS").read_text().split()
        self.assertCountEqual(languages, [path.stem for path in PO.glob("*.po")])
        for language in languages:
            catalog = PO / f"{language}.po"
            self.check("msgfmt", "--check", "--output-file=/dev/null", catalog)
            self.check("msgcmp", "--no-fuzzy-matching", catalog, self.folder / "spanlane.pot")


if __name__ == "__main__":
    support.main()
