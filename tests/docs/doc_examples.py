"""Runs the examples of a page under docs/, in order, in one folder.

A `yaml` block says in its first line what it is:

    # NAME.yaml                   a whole file, which must pass `check`, with its examples
    # NAME.yaml, continued        its top-level keys replace those of the file, or are added at the end;
                                  it must then pass `check --quick`
    # NAME.yaml, with a mistake   a whole file, which `check` must refuse

The first line is kept in a whole file, so line numbers are those of the block.

In a `console` block each `$ cardwright ...` line is run, and each `> ...` line is typed to it. All the
lines must be in its output, whole and in order. `...` in a line stands for any text, and alone for any lines.
A command must succeed, unless an error is among the lines shown.
"""

import re
import shlex
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from cardwright.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_FILE = re.compile(r"# ([\w-]+\.yaml)(?:, (continued|with a mistake))?\n")
_TYPED = re.compile(r"(?:Seat \d+)?> (.*)")


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    text: str

    @property
    def is_runnable(self):
        return self.language == "console" or (self.language == "yaml" and bool(_FILE.match(self.text)))


def blocks(page):
    """The fenced blocks of a page, which is a path or a name under docs/."""
    path = DOCS / page
    text = path.read_text(encoding="utf-8")
    return [
        Block(f"{path.name}:{len(text[: found.start()].splitlines()) + 1}", *found.groups())
        for found in _BLOCK.finditer(text)
    ]


def run_page(page, folder):
    """Runs every runnable block of the page, and returns them."""
    runnable = [block for block in blocks(page) if block.is_runnable]
    for block in runnable:
        run_block(block, folder)
    return runnable


def run_block(block, folder):
    assert block.is_runnable, f"{block.place}: this block cannot be run"
    if block.language == "yaml":
        _write_and_check(block, folder)
        return
    before, *commands = re.split(r"(?m)^\$ ", block.text)
    assert commands and not before, f"{block.place}: a console block starts with a command"
    for command in commands:
        _run_command(block.place, *command.splitlines(), folder=folder)


def _cardwright(arguments, folder, typed=()):
    # Saved games must stay out of the real home folder.
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), str(folder))
    with chdir(folder):
        return CliRunner().invoke(main, arguments, "".join(f"{line}\n" for line in typed), homes)


def _sections(text):
    parts = re.split(r"(?m)^(?=\w+:)", text)
    return {part.partition(":")[0]: part for part in parts if part.strip()}


def _write_and_check(block, folder):
    heading = _FILE.match(block.text)
    name, manner = heading.groups()
    text = block.text
    if manner == "continued":
        new = {key: f"{part.rstrip()}\n\n" for key, part in _sections(text[heading.end() :]).items()}
        text = "".join((_sections((folder / name).read_text(encoding="utf-8")) | new).values())
    (folder / name).write_text(text, encoding="utf-8")
    # A file that grows step by step is played in full once, not again at every step.
    result = _cardwright(["check", name, *["--quick"] * (manner == "continued")], folder)
    assert result.exit_code == (manner == "with a mistake"), f"{block.place}: check says\n{result.output}"


def _run_command(place, command, *lines, folder):
    program, *arguments = shlex.split(command, comments=True)
    assert program == "cardwright", f"{place}: only cardwright can be run, not {program}"
    typed = [found[1] for line in lines if (found := _TYPED.fullmatch(line))]
    shown = [line.rstrip() for line in lines if line.strip() not in ("", "...")]
    result = _cardwright(arguments, folder, typed)
    failure = f"{place}: `{command}` printed\n{result.output}"
    shows_an_error = any(line.lower().startswith("error") for line in shown)
    assert result.exit_code in ((1, 2) if shows_an_error else (0,)), failure
    printed = (line.rstrip() for line in result.output.splitlines())
    for line in shown:
        pattern = re.compile(".*".join(map(re.escape, line.split("..."))))
        assert any(map(pattern.fullmatch, printed)), f"{failure}\nwithout, at its place:\n{line}"
