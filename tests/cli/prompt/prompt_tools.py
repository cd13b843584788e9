"""What the tests of the prompt share."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import pexpect
from click.testing import CliRunner

from cardwright.cli.main import main
from tests.tabletop.tabletop_tools import STACK, tiny

COMMAND = [sys.executable, "-c", "from cardwright.cli.main import main; main()"]

DEAL = ["--stack", STACK]


def run(*arguments, typed=(), status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input="".join(f"{line}\n" for line in typed))
    assert result.exit_code == status, result.output
    return result.output


def play_tiny(*typed, extra=(), seats="human,random", file=None):
    return run("play", file or tiny(), "--seed", 1, *DEAL, "--seats", seats, *extra, typed=typed)


def answers(output):
    """What was written after each line that was typed."""
    return [
        part.partition("\n")[2] for part in re.split(r"^(?:Seat \d.*)?> ?", output, flags=re.MULTILINE)[1:]
    ]


def flowing(text):
    return " ".join(text.split())


def saved(file):
    return json.loads(Path(file).read_text(encoding="utf-8"))


def autosaves():
    return sorted(Path("data").rglob("*.json"), key=lambda file: file.stat().st_mtime_ns)


def actions_played():
    return saved(autosaves()[-1])["actions"]


def terminal(*arguments, **environment):
    return pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *map(str, arguments)],
        env=os.environ | {"TERM": "xterm"} | environment,
        encoding="utf-8",
        dimensions=(40, 100),
        timeout=60,
        # Tests that run in the background would hand on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
