"""`cardwright review`: the figures and notes of games that people have played."""

import glob
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from ...dsl.base.diagnostics import RulesetError
from ...dsl.reader.files import as_stored
from ...interpreter import IllegalAction, SetupError
from ...interpreter.engine import SaveError
from ...playtest.extras import MissingExtra
from ...tabletop.review import Review, review_as_json
from ..destination import deliver, output_option, report_option
from ..prompt.saving import read_save
from ..terminal.output import echo
from ..terminal.review_tables import review_as_tables


@click.command()
@click.argument("saves", metavar="SAVE...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(["table", "json"]), default="table", help="[default: table]")
@output_option
@report_option
def review(saves: tuple[str, ...], format: str, output: Path | None, report: Path | None) -> None:
    """Give the figures and notes of games that people have played.

    SAVE is a saved game, a folder of them, or a name with * or ? in it.
    """
    written = [path for path in (output, report) if path]
    _protect(written)
    try:
        if report:
            from ...playtest.reports.page import review_page  # so a missing extra is told before the work
    except MissingExtra as error:
        raise click.ClickException(str(error)) from None
    found = _reviewed(saves, written)
    if found.groups:
        text = (
            json.dumps(review_as_json(found), indent=2) + "\n"
            if format == "json"
            else review_as_tables(found)
        )
        deliver(text, output)
        if report:
            deliver(review_page(found.groups, found.left_out), report)
    for line in found.left_out:
        echo(line, err=True)
    if not found.groups:
        raise click.ClickException("there is no saved game to review")
    if found.unread:
        raise click.exceptions.Exit(1)


def _protect(written: list[Path]) -> None:
    if len({os.path.realpath(path) for path in written}) < len(written):
        raise click.UsageError("-o and --report name the same file")
    for path in written:
        with suppress(SaveError):
            read_save(path)
            raise click.UsageError(f'"{path}" is a saved game, and was left as it is')


def _reviewed(saves: tuple[str, ...], written: list[Path]) -> Review:
    found, taken = Review(), {os.path.realpath(path) for path in written}
    for name in saves:
        files = list(_files(name))
        if not files:
            found.unread[name] = (
                "it holds no .json file" if os.path.isdir(name) else "no file has such a name"
            )
        for file in files:
            if (real := os.path.realpath(file)) not in taken:
                taken.add(real)
                _add(found, file)
    return found


def _add(found: Review, file: Path) -> None:
    try:
        found.add(str(file), read_save(file))
    except SaveError as error:
        found.unread[str(file)] = str(error)
    except (SetupError, IllegalAction) as error:
        found.unread[str(file)] = f"it is damaged: {error}"
    except RulesetError as error:
        first = error.diagnostics[0]
        found.unread[str(file)] = f"its ruleset fails at line {first.span.line}: {first.message}"


def _files(name: str) -> Iterator[Path]:
    """Windows leaves wildcards to the program, and makes a quote of the end of "C:\\My saves\\"."""
    if not os.path.lexists(name):
        name = str(as_stored(Path(os.path.expanduser(name.removesuffix('"')))))
    names = [name] if os.path.lexists(name) else sorted(glob.glob(name.replace("[", "[[]")))
    for each in names:
        if os.path.isdir(each):
            # As in a wildcard, hidden files are passed over: macOS puts one beside each file in an archive.
            inside = glob.glob("**/*.[jJ][sS][oO][nN]", root_dir=each, recursive=True)
            yield from (Path(each, file) for file in sorted(inside))
        else:
            yield Path(each)
