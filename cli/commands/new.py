"""`cardwright new`: a first file to edit, which is a variant or a small whole game."""

import filecmp
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import count, filterfalse
from pathlib import Path

import click

from ...dsl.base.characters import harmless
from ...dsl.base.diagnostics import Report, RulesetError, shortened
from ...dsl.base.shell import command_line
from ...dsl.base.source import Text
from ...dsl.base.wording import counted
from ...dsl.loading import read_ruleset
from ...dsl.model.document import Document, Grid, Mapping, Node
from ...dsl.reader.files import SUFFIXES, shipped_names
from ...dsl.reader.tables.reader import read_sheet_file
from ...dsl.reader.yaml_writer import dump, in_quotes, scalar
from .. import starters
from ..arguments import load_document, load_rules
from ..files import write_file
from ..starters.sheet_game import TABLE, sheet_game
from ..terminal.output import echo, echo_diagnostics

_OPTIONS_SHOWN = 6


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--from", "game", metavar="GAME", help="Start a variant of this game.")
@click.option(
    "--from-sheet",
    "sheet",
    metavar="CSV",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Start a game with the cards of this .csv or .tsv file.",
)
def new(file: Path, game: str | None, sheet: Path | None) -> None:
    """Start a variant, a game with the cards of a sheet, or else a tiny whole game.

    FILE ends in .yaml, and is never overwritten.
    """
    if file.suffix.lower() not in SUFFIXES:
        raise click.UsageError(f'the name of a ruleset ends in .yaml: try "{file.stem or "my-game"}.yaml"')
    words = re.findall(r"[^\s_-]+", harmless(file.stem)) or ["Untitled"]
    title = in_quotes(" ".join([words[0][0].upper() + words[0][1:], *words[1:]]))
    if game is not None and sheet:
        raise click.UsageError("give --from or --from-sheet, not both")
    if sheet:
        _start_from_sheet(file, sheet, title)
    elif game is None:
        text = files(starters).joinpath("small_game.yaml").read_text(encoding="utf-8")
        _write(file, text.replace('"$name"', title).encode())
    else:
        load_rules(game, {}, None)  # a variant of a faulty game could not be played
        _write(file, _variant(load_document(game), _reference(game, file), title).encode())
    echo(f"Wrote {file}. Edit it, then try:\n  {command_line('check', file)}\n  {command_line('play', file)}")


def _write(file: Path, content: bytes) -> None:
    try:
        write_file(file, content, overwrite=False)
    except FileExistsError:
        raise click.UsageError(f'"{file}" already exists, and was left as it is') from None
    except OSError as error:
        raise click.UsageError(f'"{file}" cannot be written: {error.strerror}') from None


def _start_from_sheet(file: Path, sheet: Path, title: str) -> None:
    """A ruleset reads only what is in or below its own folder, so a sheet from elsewhere is copied there."""
    if os.path.lexists(file):
        raise click.UsageError(f'"{file}" already exists, and was left as it is')
    real, folder = Path(os.path.realpath(sheet)), os.path.realpath(file.parent)
    report = Report()
    grid = read_sheet_file(real if sheet.is_symlink() else sheet, TABLE, report)
    if grid is None or report.errors:
        raise RulesetError(report.errors)
    if not grid.rows:
        raise click.ClickException(f'"{sheet}" has headings, but no cards under them')
    if real.is_relative_to(folder):
        reference = real.relative_to(folder).as_posix()
    else:
        reference, copy = real.name, file.with_name(real.name)
        if not (copy.is_file() and filecmp.cmp(real, copy, shallow=False)):
            _write(copy, real.read_bytes())
        echo(f"The game reads a copy of the sheet, {copy}, so edit that one from now on.")
    _write(file, sheet_game(title, reference, grid).encode())
    report = Report()
    ruleset = read_ruleset(file, report)
    echo_diagnostics(report.diagnostics)
    if ruleset is None:
        raise click.ClickException(f"wrote {file}; mend this, then try: {command_line('check', file)}")
    echo(f"The sheet's {counted(len(grid.rows), 'row')} made {counted(len(ruleset.cards), 'card')}.")


def _reference(game: str, file: Path) -> str:
    """What `extends` must say in the new file's folder."""
    if game in shipped_names():
        return game
    parent = os.path.realpath(game)
    try:
        path = Path(os.path.relpath(parent, os.path.realpath(file.parent))).as_posix()
    except ValueError:  # on another drive
        path = Path(parent).as_posix()
    if not path.lower().endswith(SUFFIXES) or harmless(path) != path or "\\" in path:
        raise click.UsageError(f'to be extended, "{game}" needs a plain name that ends in .yaml')
    return path


def _variant(parent: Document, reference: str, title: str) -> str:
    about = in_quotes(f"A variant of {parent.text('name')}.")
    lines = [
        f"extends: {scalar(reference)}",
        f"name: {title}",
        f"about: {about}",
        "",
        "## Write only what differs. Below are some things that you can change, as they now stand:",
        '## take the "# " off the lines of one, and edit it. To see them all, run "cardwright show"',
        '## on this file; to see one part, add its name, such as "options" or "steps.game".',
    ]
    for advice, sample in _samples(parent):
        lines += ["", f"## {advice}", *(f"# {line}".rstrip() for line in sample.rstrip("\n").split("\n"))]
    return "\n".join(lines) + "\n"


def _samples(parent: Document) -> Iterator[tuple[str, str]]:
    """Advice, and lines that are valid in a variant of this very game."""
    root = parent.root
    if options := _entries(root, "options"):
        shown = (_option_line(name, option) for name, option in list(options.items())[:_OPTIONS_SHOWN])
        yield "Give an option another default.", "\n".join(["options:", *shown])
    tables = _entries(root, "tables").items()
    grids = [
        (name, grid) for name, grid in tables if isinstance(grid, Grid) and grid.rows and grid.header[1:]
    ]
    if grids:
        name, grid = max(
            grids, key=lambda table: (table[1].span.source not in parent.kits, len(table[1].rows))
        )
        yield (
            "Change one cell of a table.",
            dump(parent, f"tables.{name}.{grid.rows[0][0].value}.{grid.header[-1].value}"),
        )
    if terms := _entries(root, "terms"):
        yield "Replace a term.", dump(parent, f"terms.{_shortest(terms)}")
    for name, rule in _entries(root, "rules").items():
        if "compare" in _entries(rule):
            yield "Replace one field of a rule.", dump(parent, f"rules.{name}.compare")
            break
    conditions = (
        f"actions.{name.partition('(')[0].strip()}.{kind}.{condition}"
        for name, action in _entries(root, "actions").items()
        for kind in ("if_able", "requires")
        for condition in _entries(action, kind)
    )
    if condition := next(conditions, None):
        yield "Change one condition of an action.", dump(parent, condition)
    if steps := _entries(root, "steps"):
        yield "Replace a step, whole.", dump(parent, f"steps.{_shortest(steps)}")
    taken = set(re.findall(r"\w+", dump(parent)))
    name = next(filterfalse(taken.__contains__, (f"bonus_{n}".removesuffix("_1") for n in count(1))))
    yield (
        "New names go under add, so that a misspelt name elsewhere is caught.",
        f'add:\n  options:\n    {name}:\n      about: "A number for your rules to use."\n      default: 1',
    )
    if examples := _entries(root, "examples"):
        yield (
            "What you take out goes under remove.",
            f"remove:\n  examples:\n    - {scalar(next(iter(examples)))}",
        )


def _entries(node: Node | None, *keys: str) -> dict[str, Node]:
    for key in keys:
        node = _entries(node).get(key)
    return node.entries if isinstance(node, Mapping) else {}


def _shortest(entries: dict[str, Node]) -> str:
    return min(entries, key=lambda name: len(entries[name].span.written))


def _option_line(name: str, option: Node) -> str:
    default, about = (_entries(option).get(field) for field in ("default", "about"))
    assert isinstance(default, Text)
    comment = f"   # {shortened(' '.join(about.value.split()), 200)}" if isinstance(about, Text) else ""
    return f"  {scalar(name)}: {scalar(default.value)}{comment}"
