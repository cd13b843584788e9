"""The commands that only print what there is: `list`, `show` and `schema`."""

import shutil
import sys

import click

from ...dsl.base.diagnostics import InputError
from ...dsl.base.plain_text import aligned, wrapped
from ...dsl.reader.files import shipped_names
from ...dsl.reader.schema import schema_text
from ...dsl.reader.yaml_writer import dump
from ..arguments import load_document
from ..terminal.output import echo


@click.command("list")
def list_games() -> None:
    """List the shipped games, each with its variants."""
    documents = {name: load_document(name) for name in shipped_names()}
    families = {name: [*reversed(document.parents), name] for name, document in documents.items()}
    rows = [("game", "players", "")]
    for name in sorted(documents, key=lambda name: families[name]):
        text = documents[name].text
        label = "  " * (len(families[name]) - 1) + name
        rows.append((label, text("players"), f"{text('name')}: {text('about')}".strip().removesuffix(":")))
    margin = len(aligned(rows)[0]) + 2
    room = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    for line in aligned(rows):
        indent = len(line) - len(line.lstrip())
        echo("\n".join(wrapped(line, max(room, 2 * margin), margin - indent)))


@click.command()
@click.argument("game")
@click.argument("part", required=False)
def show(game: str, part: str | None) -> None:
    """Print a game's merged ruleset, or one part of it.

    PART is a key, or several joined by dots, such as options or steps.game.
    It is printed ready to paste into a variant.
    """
    try:
        echo(dump(load_document(game), part), nl=False)
    except InputError as error:
        raise click.UsageError(str(error)) from None


@click.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    echo(schema_text(), nl=False)
