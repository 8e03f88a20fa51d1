"""The linter refuses an include that goes up a layer."""

import subprocess

import support

CHECK = support.TESTS.parent / "build-aux/check-layers"


class Layers(support.CliTest):
    def check(self, name, header):
        path = self.folder / "src" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#include <glib.h>\n#include {header}\n")
        return subprocess.run([CHECK, path], capture_output=True, text=True)

    def test_downwards(self):
        for name, header in (("chart/a.c", '"base/sl-job.h"'),
                             ("readers/tables/a.h", '"readers/sl-format.h"'),
                             ("app/actions/a.c", '"app/window/sl-window.h"')):
            self.assertEqual(self.check(name, header).returncode, 0, name)

    def test_upwards_and_sideways(self):
        for name, header in (("model/a.c", '"chart/sl-chart.h"'),
                             ("model/a.c", "<chart/sl-chart.h>"),
                             ("model/a.c", '"model/../chart/sl-chart.h"'),
                             ("chart/a.h", '"readers/sl-format.h"'),
                             ("app/window/a.c", '"app/actions/sl-actions.h"')):
            done = self.check(name, header)
            self.assertEqual(done.returncode, 1, name)
            self.assertIn(f"{name}:2: ", done.stderr)

    def test_a_folder_that_is_no_layer(self):
        self.assertIn("not among the layers", self.check("new/a.c", "<math.h>").stderr)


if __name__ == "__main__":
    support.main()
