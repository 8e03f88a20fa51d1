"""Uses an installed Spanlane from outside, as a desktop does. Run it under with-display."""

import os
import shutil
import subprocess
import time

import support

APP_ID = "org.spanlane.Spanlane"
TRACE_TYPE = "application/x-trace-event+json"


def run(*command, check=True):
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8",
                          stderr=None if check else subprocess.DEVNULL, check=check, timeout=300)
    return done.stdout.strip()


def xdotool(words):
    return run("xdotool", *words.split(), check=False)


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)
    return result


def call(destination, path, method, *arguments):
    return run("gdbus", "call", "--session", "-d", destination, "-o", path, "-m", method,
               *arguments, check=False)


def is_on_bus(name):
    return "true" in call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", name)


def call_actions(method, *arguments, path="/window/1", app=APP_ID):
    return call(app, "/org/spanlane/Spanlane" + path, "org.gtk.Actions." + method, *arguments)


def find_window(title):
    return wait_for(lambda: run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$",
                                check=False), f"a window called {title}").split()[-1]


def has_trace(app=APP_ID):
    return "true" in call_actions("Describe", "fit-all", app=app)


def wait_for_trace(name):
    """The window's id, once it shows this file with a trace to zoom in."""
    window = find_window(name)
    wait_for(has_trace, f"the trace in {name}")
    return window


def quit_app():
    call_actions("Activate", "quit", "[]", "{}", path="")
    wait_for(lambda: not is_on_bus(APP_ID), "the app to quit")


def screenshot(name):
    if "SPANLANE_TEST_SHOTS" in os.environ:
        run("import", "-window", "root", "-trim", f"{os.environ['SPANLANE_TEST_SHOTS']}/{name}.png")


class DesktopTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(quit_app)

    def copy(self, case, name):
        return shutil.copy(support.CASES / case, self.folder / name)

    def start(self, *command, **options):
        process = subprocess.Popen(list(map(str, command)), **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def gio_open(self, path):
        # The app would hold a pipe open.
        subprocess.run(["gio", "open", path], stdout=subprocess.DEVNULL, check=True)
