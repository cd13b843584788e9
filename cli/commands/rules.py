"""`cardwright rules`: a rulebook to play from with real cards."""

from pathlib import Path

import click

from ...tabletop.rulebook.contents import Rulebook
from ...tabletop.rulebook.formats import as_markdown, as_text, escaped, underlined
from ...tabletop.rulebook.sentences import spaced
from ..arguments import load_rules, players_option, set_option
from ..destination import deliver, output_option


@click.command(name="rules")
@click.argument("game")
@players_option
@set_option
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown"]), default="text", help="How to write it."
)
@output_option
def rules(game: str, players: int | None, settings: dict[str, str], form: str, output: Path | None) -> None:
    """Write a game's rulebook, with its options applied."""
    loaded = load_rules(game, settings, players)
    rulebook = Rulebook(loaded)
    sections = [(loaded.name, rulebook.opening())]
    sections += [(_title(name), blocks) for name, blocks in rulebook.topics().items()]
    pieces = []
    for place, (title, blocks) in enumerate(sections):
        if form == "markdown":
            pieces += [f"{'##' if place else '#'} {escaped(title)}", as_markdown(blocks)]
        else:
            pieces += [underlined(title, "-" if place else "="), as_text(blocks)]
    deliver("\n\n".join(pieces) + "\n", output)


def _title(topic: str) -> str:
    return spaced(topic[:1].upper() + topic[1:])
