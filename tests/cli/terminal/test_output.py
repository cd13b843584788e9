"""Standard streams that are closed, full, or a console on Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from colorama import ansitowin32, initialise

from cardwright.cli.main import main
from cardwright.cli.terminal.output import prepare_streams
from tests.cli.prompt.prompt_tools import COMMAND, play_tiny

GAME = "tiny.yaml"
BOTS = ["--games", "2", "--seats", "random", "--jobs", "1"]
ARGUMENTS = {
    **{name: [] for name in ("--help", "--version", "list", "schema", "resume", "replay")},
    **{name: [GAME] for name in ("play", "rules", "show")},
    "check": [GAME, "--quick"],
    "new": ["mine.yaml"],
    "diff": [GAME, "other.yaml"],
    "simulate": [GAME, *BOTS],
    "compare": [GAME, "other.yaml", *BOTS],
    "balance": [GAME, *BOTS],
    "review": ["sent.json"],
}


@pytest.fixture(autouse=True)
def a_saved_game(tmp_path, monkeypatch):
    for variable in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    play_tiny()
    shutil.copy(next(Path("data").rglob("*.json")), "sent.json")
    Path("other.yaml").write_text(Path(GAME).read_text().replace("default: 3", "default: 2"))


def test_every_command_is_tried():
    # Two write only to a file, and `lsp` needs a real process, as below.
    assert set(main.list_commands(None)) - set(ARGUMENTS) == {"cards", "share", "lsp"}


@pytest.mark.parametrize("command", ARGUMENTS)
@pytest.mark.parametrize("closed", [["stdin", "stderr"], ["stdout"]], ids="+".join)
def test_only_a_closed_output_stops_a_command_and_it_says_so(command, closed, capsys, monkeypatch):
    monkeypatch.setattr("cardwright.cli.commands.list.shipped_names", lambda: ["hearts"])
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        for stream in closed:
            patch.setattr(sys, stream, None)  # as Python leaves it
        main([command, *ARGUMENTS[command]])
    out, err = capsys.readouterr()
    if closed == ["stdout"]:
        assert stop.value.code == 1 and err.endswith("Error: standard output is closed\n")
    else:
        assert stop.value.code == 0 and out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--help >/dev/full", 1, "Error: No space left on device\n"),
        ("schema --help >/dev/full", 1, "Error: No space left on device\n"),
        ("--version >/dev/full 2>&1", 1, ""),
        ("--version >&-", 1, "Error: standard output is closed\n"),
        ("lsp >&-", 1, "Error: standard output is closed\n"),
        ("nonsense <&- >&- 2>&-", 2, ""),
    ],
)
def test_a_real_process_adds_no_words_of_pythons(line, status, message, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, message)


def test_the_classic_windows_console_is_told_to_obey_escape_codes(monkeypatch):
    enabled = []
    with open(os.devnull, "w") as console, monkeypatch.context() as windows:
        windows.setattr(console, "isatty", lambda: True)
        windows.setattr(ansitowin32, "os", SimpleNamespace(name="nt", environ={}))
        windows.setattr(ansitowin32, "winapi_test", lambda: True)
        windows.setattr(ansitowin32, "enable_vt_processing", lambda number: enabled.append(number) or True)
        windows.setattr(initialise, "fixed_windows_console", False)
        windows.setattr(sys, "stdout", console)
        windows.setattr(sys, "platform", "win32")
        prepare_streams()
        assert console.fileno() in enabled and sys.stdout is console
