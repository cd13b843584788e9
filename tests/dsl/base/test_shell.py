"""A suggested command can be pasted into the shell of the platform that prints it."""

import shlex
import sys

import pytest

from cardwright.dsl.base.shell import command_line


@pytest.mark.parametrize(
    ("name", "written"),
    [
        (r"C:\Games\café.yaml", r"C:\Games\café.yaml"),
        (r"My Games\it's.yaml", '''"My Games\\it's.yaml"'''),
        ("a&b(1);c^.yaml", '"a&b(1);c^.yaml"'),
        ("@home.yaml", '"@home.yaml"'),
        (r"\\desk\c$\a.yaml", r'"\\desk\c$\a.yaml"'),
        ("it's $5.yaml", "'it''s $5.yaml'"),
        ("-odd.yaml", "./-odd.yaml"),
    ],
)
def test_on_windows(monkeypatch, name, written):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = command_line("play", name, "--seats", "random,search:9", "--set", "a=b")
    assert line == f'cardwright play {written} --seats "random,search:9" --set a=b'


@pytest.mark.skipif(sys.platform == "win32", reason="reads the command as a POSIX shell does")
def test_elsewhere():
    line = command_line("play", "-it's $HOME.yaml", "--set", "suit=no trump")
    assert shlex.split(line) == ["cardwright", "play", "./-it's $HOME.yaml", "--set", "suit=no trump"]
