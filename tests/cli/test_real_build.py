"""Compiles a small project with clang, before and after it is made slow on purpose."""

import json
import shutil
import subprocess
import unittest

from support import CliTest, main

PROJECT = {
    "shape.h": "#pragma once\n#include \"tables.h\"\n"
               "template <class T> struct Box { T value; T get() const { return value; } };\n",
    "plain.cc": "int plain(int x) { return x + 1; }\n",
    "area.cc": "#include \"shape.h\"\nint area(int x) { return Box<int>{x}.get(); }\n",
    "main.cc": "#include \"shape.h\"\n#include \"steps.h\"\nint main() { return Steps<1>::n; }\n",
}
FAST = {"tables.h": "struct Row0 { int a; };\n",
        "steps.h": "template <int N> struct Steps { static const int n = N; };\n"}
SLOW = {"tables.h": "".join(f"extern int row{i}(int a, long b, char c);\n" for i in range(30000)),
        "steps.h": "constexpr int spin(int n) { for (int i = 0; i < 150000; i++) n ^= i; "
                   "return n; }\ntemplate <int N> struct Steps { enum { n = spin(N) }; };\n"}


@unittest.skipUnless(shutil.which("clang++"), "needs clang++")
class RealBuild(CliTest):
    def build(self, name, headers):
        for file, text in {**PROJECT, **headers}.items():
            self.write(file, text)
        (self.folder / name).mkdir()
        for source in "plain", "area", "main":
            subprocess.run(["clang++", "-std=c++17", "-ftime-trace", "-ftime-trace-granularity=0",
                            "-c", f"{source}.cc", "-o", f"{name}/{source}.o"],
                           cwd=self.folder, check=True)
        return name

    def test_the_reports_point_at_the_causes(self):
        before, after = self.build("before", FAST), self.build("after", SLOW)
        report = json.loads(self.cli("analyze", "--json", after).stdout)
        self.assertEqual(report["files"], 3)
        self.assertEqual(report["slowest_files"][-1]["name"], "plain.json")
        self.assertEqual(report["templates"][0]["name"], "Steps<1>")
        self.assertEqual(report["template_families"][0]["name"], "Steps<$>")
        header = max(report["headers"], key=lambda row: row["self"])
        self.assertEqual((header["name"], header["count"], header["chains"][0]["through"]),
                         ("./tables.h", 2, ["./shape.h"]))
        self.assertIn("area(int)", [row["name"] for row in report["functions"]])
        self.assertIn("2× included through shape.h", self.cli("analyze", after).stdout)

        changes = json.loads(self.cli("diff", "--json", before, after, "--fail-above", 50,
                                      status=3).stdout)["names"]
        self.assertCountEqual([row["name"] for row in changes[:2]], ["./tables.h", "Steps<1>"])

    def test_a_heavy_include_leads_the_report_and_the_diff_of_a_cmake_build(self):
        def build(includes):
            self.write("common.h", f"#pragma once\n#include <vector>\n{includes}int common();\n")
            subprocess.run(["ninja", "-C", "b"], cwd=self.folder, check=True, capture_output=True)
            return self.cli("analyze", "--json", "b").stdout

        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(demo CXX)\n"
                                     "add_executable(demo main.cc a.cc b.cc)\n")
        for name in "main", "a", "b":
            self.write(f"{name}.cc", f'#include "common.h"\nint {name}() {{ return 0; }}\n')
        subprocess.run(["cmake", "-B", "b", "-G", "Ninja", "-DCMAKE_CXX_COMPILER=clang++",
                        "-DCMAKE_CXX_FLAGS=-ftime-trace"],
                       cwd=self.folder, check=True, capture_output=True)
        self.write("before.json", build(""))
        report = json.loads(build("#include <regex>\n"))
        changes = json.loads(self.cli("diff", "--json", "before.json", "b").stdout)
        for first in report["includes"][0], changes["includes"][0]:
            self.assertRegex(f"{first['includer']} {first['header']}", r"/common\.h .*/regex$")
        self.assertEqual((report["includes"][0]["files"], len(report["jobs"])), (3, 4))
        self.assertEqual([row["depth"] for row in self.rows("b")
                          if row["name"] == "ExecuteCompiler"], [1, 1, 1])


if __name__ == "__main__":
    main()
