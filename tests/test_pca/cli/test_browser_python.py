"""The commands, in a Python that lacks what Pyodide lacks: threads, processes and some modules.

benchmarks/pyodide.mjs runs the same commands in Pyodide itself.
"""

import json
import subprocess
import sys

import pytest
from support import ROOT

from pca.cli.main import COMMANDS

LINES = json.loads((ROOT / "benchmarks" / "pyodide_commands.json").read_text(encoding="utf-8"))

# In a recent Python, a Decimal needs _pydecimal for the format `z`. To make that so in any version,
# the script uses the Decimal that is written in Python, whose methods can be replaced.
BROWSER = """
import _pydecimal as decimal, json, os, signal, subprocess, sys, threading

def refusal(error):
    def refuse(*args, **options):
        raise error
    return refuse

def formatted(number, spec, original=decimal.Decimal.__format__):
    if "z" in spec:
        import _pydecimal
    return original(number, spec)

decimal.Decimal.__format__ = formatted
sys.modules.update(dict.fromkeys(["_pydecimal", "pwd", "resource"]), decimal=decimal)
threading.Thread.start = refusal(RuntimeError("can't start new thread"))
subprocess.Popen.__init__ = refusal(OSError(138, "emscripten does not support processes."))
os.fork = refusal(OSError(52, "Function not implemented"))
for name in ("alarm", "setitimer"):
    vars(signal).pop(name, None)
root, lines, terminal = json.load(sys.stdin)
sys.path.insert(0, root)
sys.platform = "emscripten"
sys.stdout.isatty = sys.stderr.isatty = lambda: terminal

from pca.cli import progress
from pca.cli.main import main

progress.DELAY = 0
for status, *words in lines:
    assert main(words) == status, words
"""


def test_every_command_is_tried():
    assert {line[1] for line in LINES} >= set(COMMANDS)


@pytest.mark.parametrize("terminal", [False, True])
def test_every_command_runs(tmp_path, terminal):
    given = json.dumps([str(ROOT), LINES, terminal]).encode()
    command = [sys.executable, "-X", "utf8", "-c", BROWSER]
    done = subprocess.run(command, input=given, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    # With no thread, the job itself draws the line of progress, and rubs it out.
    assert (b"\rmapping 8 rows: " in done.stderr) == (b" \r" in done.stderr) == terminal
