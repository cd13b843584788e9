"""The commands that only print what there is: `list`, `show` and `schema`."""

import shutil
import sys
from itertools import accumulate
from os.path import realpath
from pathlib import Path

import click

from ...dsl.base.diagnostics import InputError
from ...dsl.base.plain_text import aligned, wrapped
from ...dsl.reader.files import shipped_names
from ...dsl.reader.schema import schema_text
from ...dsl.reader.yaml_writer import dump
from ..arguments import load_document
from ..destination import deliver, output_option


@click.command("list")
@output_option
def list_games(output: Path | None) -> None:
    """List the shipped games, each with its variants."""
    documents = {name: load_document(name) for name in shipped_names()}
    families = {name: [*reversed(document.parents), name] for name, document in documents.items()}
    rows = [("game", "players", "")]
    for name in sorted(documents, key=lambda name: families[name]):
        text = documents[name].text
        label = "  " * (len(families[name]) - 1) + name
        rows.append((label, text("players"), f"{text('name')}: {text('about')}".strip().removesuffix(":")))
    margin = len(aligned(rows)[0]) + 2
    room = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() and not output else sys.maxsize
    lines: list[str] = []
    for line in aligned(rows):
        indent = len(line) - len(line.lstrip())
        lines += wrapped(line, max(room, 2 * margin), margin - indent)
    deliver("\n".join(lines) + "\n", output)


@click.command()
@click.argument("game")
@click.argument("part", required=False)
@output_option
def show(game: str, part: str | None, output: Path | None) -> None:
    """Print a game's merged ruleset, or one part of it.

    PART is a key, or several joined by dots, such as options or steps.game.
    It is printed ready to paste into a variant.
    """
    document = load_document(game)
    chain = accumulate(document.parents, lambda child, parent: child.parent / parent, initial=Path(game))
    read = [*chain, *(Path(deck.name) for deck in document.decks)]
    if output and realpath(output) in map(realpath, read):
        raise click.UsageError(f'{game} is read from "{output}", so that was left as it is')
    try:
        deliver(dump(document, part), output)
    except InputError as error:
        raise click.UsageError(str(error)) from None


@click.command()
@output_option
def schema(output: Path | None) -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    deliver(schema_text(), output)
