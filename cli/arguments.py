"""Options and arguments that several commands share."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..dsl.base.decoding import decoded
from ..dsl.base.diagnostics import Report, RulesetError
from ..dsl.base.shell import command_line
from ..dsl.base.source import normalised
from ..dsl.model.document import Document
from ..dsl.variants.inheritance import read_document
from .terminal.output import keep_streams_to_ascii

if TYPE_CHECKING:
    from ..interpreter import Rules


def _settings(context: click.Context, parameter: click.Parameter, written: tuple[str, ...]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for setting in written:
        name, _, value = (part.strip() for part in normalised(setting).partition("="))
        if not name or not value:
            raise click.BadParameter(f'write NAME=VALUE, not "{setting}"')
        if settings.setdefault(name, value) != value:
            raise click.BadParameter(f'"{name}" is set twice, to {settings[name]} and to {value}')
    return settings


players_option = click.option("--players", type=int, metavar="N", help="How many play.")
"""Passes `players: int | None`."""

seats_option = click.option(
    "--seats", metavar="KINDS", help="Who plays, such as human,random,search. By default, you against search."
)

set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Set one of the game's options. May be repeated.",
)
"""Passes `settings: dict[str, str]`."""


def _ascii(context: click.Context, parameter: click.Parameter, only_ascii: bool) -> None:
    if only_ascii:
        keep_streams_to_ascii()


ascii_option = click.option(
    "--ascii", is_flag=True, expose_value=False, callback=_ascii, help="Write no character outside ASCII."
)
open_option = click.option("--open", "is_open", is_flag=True, help="Show everything, as an author needs.")
save_argument = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))


def load_rules(game: str, settings: Mapping[str, str], players: int | None) -> "Rules":
    """A bad option or number of players raises `SetupError`, and a bad ruleset `RulesetError`."""
    from ..interpreter import load  # the commands that only read need no compiler

    try:
        return load(game, options=dict(settings), players=players)
    except RulesetError:
        if _is_saved_game(game):
            resume = command_line("resume", game)
            raise click.ClickException(f"{game} is a saved game; go on with it by: {resume}") from None
        raise


def load_seated_rules(
    game: str, settings: Mapping[str, str], players: int | None, seats: str | None
) -> "Rules":
    """With no number of players, a list of seats gives it."""
    from ..interpreter import Rules

    rules = load_rules(game, settings, players)
    if players is None and seats and "," in seats and seats.count(",") + 1 in rules.ruleset.player_counts:
        return Rules(rules.ruleset, settings, seats.count(",") + 1)
    return rules


def _is_saved_game(path: str) -> bool:
    from ..interpreter.engine import FORMAT

    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return f'"format": "{FORMAT}"' in decoded(file.read(400), "ignore")
    return False


def load_document(game: str) -> Document:
    """The merged ruleset, before its rules are checked."""
    report = Report()
    document = read_document(game, report)
    if document is None or report.errors:
        raise RulesetError(report.errors)
    return document
