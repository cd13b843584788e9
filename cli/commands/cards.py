"""`cardwright cards`: every card, to print or to import into a virtual tabletop."""

from pathlib import Path

import click

from ...dsl.base.wording import counted
from ..arguments import load_rules, players_option, set_option
from ..destination import FileToWrite
from ..printing import echo_warnings, font_option, open_typesetter, paper_option, write_print


@click.command(name="cards")
@click.argument("game")
@click.option(
    "-o",
    "--output",
    type=FileToWrite(),
    required=True,
    help="A .pdf file to print, or a .png file for Tabletop Simulator and its like.",
)
@click.option("--backs", is_flag=True, help="Add the backs: on every other page, or as an image of its own.")
@paper_option
@font_option
@players_option
@set_option
def cards(
    game: str,
    output: Path,
    backs: bool,
    paper: str,
    fonts: tuple[Path, ...],
    players: int | None,
    settings: dict[str, str],
) -> None:
    """Print a game's cards, nine to a page."""
    if output.suffix.lower() not in (".pdf", ".png"):
        raise click.BadParameter(f'"{output}" must end in .pdf or .png', param_hint="-o")
    rules = load_rules(game, settings, players)
    if not rules.ruleset.cards:
        raise click.ClickException(f"{game} has no cards to print")
    with open_typesetter(fonts) as typesetter:
        from ...publish.cards import CardPrinter

        printer = CardPrinter(rules, typesetter)
        if output.suffix.lower() == ".pdf":
            write_print(output, printer.pages(paper, backs), counted(len(rules.ruleset.cards), "card"))
        else:
            for number, image in enumerate(printer.images(), 1):
                path = output if number == 1 else output.with_stem(f"{output.stem}-{number}")
                grid = f"{counted(image.cards, 'card')}, in a grid {image.columns} wide and {image.rows} high"
                write_print(path, image.png, grid)
            if backs:
                write_print(output.with_stem(f"{output.stem}-back"), printer.back_image())
        echo_warnings(printer.warnings())
