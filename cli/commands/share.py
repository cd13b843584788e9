"""`cardwright share`: a game as one page, for friends who have nothing installed."""

import os
from pathlib import Path

import click

from ...dsl.base.characters import harmless
from ...playtest.bots.seats import HUMAN
from ...playtest.extras import MissingExtra
from ...tabletop.openings import new_match
from ..arguments import load_seated_rules, players_option, seats_option, set_option
from ..destination import FileToWrite
from ..files import write_file
from ..terminal.output import echo


@click.command()
@click.argument("game")
@click.option("-o", "--output", type=FileToWrite(), required=True, help="The .html file to write.")
@seats_option
@players_option
@set_option
@click.option(
    "--runtime",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A copy of Pyodide from npm. By default, it is fetched once and kept.",
)
def share(
    game: str,
    output: Path,
    seats: str | None,
    players: int | None,
    settings: dict[str, str],
    folder: Path | None,
) -> None:
    """Write a game as one page that plays it in a browser."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f'"{output}" must end in .html', param_hint="-o")
    rules = load_seated_rules(game, settings, players, seats)
    # The page deals its own games, and tells nobody where the designer keeps the file.
    name = harmless(os.path.basename(game)).replace("\n", " ")
    record = new_match(rules, name, 0, seats).record
    if HUMAN not in record.seats:
        raise click.BadParameter(f'someone must play: make one seat "{HUMAN}"', param_hint="--seats")
    from ...publish.page import runtime

    try:
        from ...publish.page.writer import page

        if not (folder or runtime.cache_folder().exists()):
            echo(f"Fetching Pyodide {runtime.VERSION}, which is needed only once...", err=True)
        if folder:
            files = runtime.read_runtime(folder)
        else:
            files = runtime.fetch_runtime(runtime.ADDRESS, runtime.cache_folder())
    except (MissingExtra, runtime.NoRuntime) as error:
        raise click.ClickException(str(error)) from None
    write_file(output, content := page(rules, record, files))
    echo(f"Wrote {output}: {len(content) / 10**6:.1f} MB. Send it, or open it in a browser.", err=True)
