"""`cardwright rules`: a rulebook to play from with real cards."""

from pathlib import Path

import click

from ...tabletop.rulebook.contents import Rulebook
from ...tabletop.rulebook.formats import as_markdown, as_text, escaped, underlined
from ..arguments import load_rules, players_option, set_option
from ..destination import deliver, output_option
from ..printing import echo_warnings, font_option, open_typesetter, paper_option, write_print

_FORMS = {".pdf": "pdf", ".md": "markdown"}


@click.command(name="rules")
@click.argument("game")
@players_option
@set_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "pdf"]),
    help="How to write it. By default text, unless the file of -o ends in .md or .pdf.",
)
@output_option
@paper_option
@font_option
def rules(
    game: str,
    players: int | None,
    settings: dict[str, str],
    form: str | None,
    output: Path | None,
    paper: str,
    fonts: tuple[Path, ...],
) -> None:
    """Write a game's rulebook, with its options applied."""
    implied = _FORMS.get(output.suffix.lower(), "text") if output else "text"
    form = form or implied
    if (form == "pdf") != (implied == "pdf"):
        raise click.UsageError("a PDF, and nothing else, is written by -o FILE.pdf")
    loaded = load_rules(game, settings, players)
    sections = Rulebook(loaded).sections()
    if output and form == "pdf":
        with open_typesetter(fonts) as typesetter:
            from ...publish.rulebook import printed_rulebook

            pdf, warnings = printed_rulebook(loaded, sections, typesetter, paper)
        write_print(output, pdf)
        echo_warnings(warnings)
        return
    pieces = []
    for place, (title, blocks) in enumerate(sections):
        if form == "markdown":
            pieces += [f"{'##' if place else '#'} {escaped(title)}", as_markdown(blocks)]
        else:
            pieces += [underlined(title, "-" if place else "="), as_text(blocks)]
    deliver("\n\n".join(pieces) + "\n", output)
