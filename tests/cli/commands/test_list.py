"""`list`, and what the command group does for every command."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.dsl.reader.files import shipped_names

COMMAND = [sys.executable, "-c", "from cardwright.cli.main import main; main()"]


def test_every_game_is_listed_with_its_variants_under_it():
    lines = CliRunner().invoke(main, ["list"]).stdout.splitlines()[1:]
    names = [line.split()[0] for line in lines]
    assert sorted(names) == shipped_names()
    assert lines[names.index("yin-yang") + 1].startswith("  four-houses ")
    assert "2 to 6" in lines[names.index("royal-game")]


def test_help_finds_every_command():
    result = CliRunner().invoke(main, ["--help"])
    assert result.exit_code == 0
    assert all(f"\n  {name} " in result.stdout for name in ("play", "check", "simulate", "new"))


def test_a_misspelt_command_gets_a_suggestion():
    result = CliRunner().invoke(main, ["lsit"])
    assert result.exit_code == 2
    assert 'did you mean "list"?' in result.stderr


@pytest.mark.parametrize(
    ("failure", "status", "words"),
    [
        (KeyboardInterrupt(), 130, "Interrupted"),
        (OSError(28, "No space left"), 1, "No space left"),
        (KeyError("oops"), 70, "a bug in Cardwright"),
    ],
)
def test_a_failure_ends_in_a_message(monkeypatch, failure, status, words):
    def fail():
        raise failure

    monkeypatch.setattr("cardwright.cli.commands.list.shipped_names", fail)
    result = CliRunner().invoke(main, ["list"])
    assert result.exit_code == status
    assert words in result.stderr


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert subprocess.run([*COMMAND, "schema"], stdout=pipe, stderr=subprocess.PIPE).stderr == b""


def test_an_ascii_terminal_gets_stand_ins(tmp_path):
    (tmp_path / "a.yaml").write_text("name: é ⇒ ♥\nplayers: 1\nsteps: {}\n", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = subprocess.check_output([*COMMAND, "show", tmp_path / "a.yaml", "name"], env=environment)
    assert shown == b'name: "e => H"\n'
