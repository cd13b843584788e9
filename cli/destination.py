"""Where a command's result goes: standard output, or with `-o` a file, since PowerShell's `>` garbles it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ..dsl.base.characters import harmless
from ..dsl.reader.files import SUFFIXES
from .files import whole_file
from .terminal.output import echo


class FileToWrite(click.Path):
    """Refused now, and not after a long run."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, readable=False, writable=True, path_type=Path)

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = super().convert(str(value), param, ctx)
        assert isinstance(path, Path)
        if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):
            self.fail(f'there is no folder "{path.parent}" that can be written to', param, ctx)
        return path


def _output_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() in SUFFIXES and path.exists() and context.command.name != "show":
        raise click.BadParameter(f'"{path}" is a ruleset, and was left as it is')
    return None if str(path) == "-" else path


output_option = click.option(
    "-o", "--output", type=FileToWrite(), callback=_output_file, help="Write to this file, not the screen."
)
"""Passes `output: Path | None`."""


def _report_file(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """The ending keeps a slip from overwriting a ruleset."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f'the report is a web page, so name it like "{path.stem or "report"}.html"')
    return path


report_option = click.option(
    "--report",
    type=FileToWrite(),
    callback=_report_file,
    metavar="FILE.html",
    help="Also write a page with charts.",
)
"""Passes `report: Path | None`."""


@contextmanager
def destination(path: Path | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that takes the result piece by piece."""
    if path is None:
        yield lambda text: echo(text, nl=False)
        return
    with whole_file(path) as write:
        yield lambda text: write(harmless(text).encode())
    echo(f"Wrote {path}", err=True)


def deliver(text: str, path: Path | None) -> None:
    with destination(path) as write:
        write(text)
