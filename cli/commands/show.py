"""`cardwright show`: a ruleset with all that it extends merged in."""

from itertools import accumulate
from os.path import realpath
from pathlib import Path

import click

from ...dsl.reader.yaml_writer import dump
from ..arguments import load_document
from ..destination import deliver, output_option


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
    read = [*chain, *(Path(kit.name) for kit in document.kits)]
    if output and realpath(output) in map(realpath, read):
        raise click.UsageError(f'{game} is read from "{output}", so that was left as it is')
    deliver(dump(document, part), output)
