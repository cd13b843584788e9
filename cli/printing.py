"""What the commands that print have in common."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..playtest.extras import MissingExtra
from .files import write_file
from .terminal.output import echo

if TYPE_CHECKING:
    from ..publish.typesetter import Typesetter

paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="The size of a PDF's pages. By default, a4.",
)
font_option = click.option(
    "--font",
    "fonts",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A font for the signs that the usual one lacks. May be repeated.",
)
"""Passes `fonts: tuple[Path, ...]`."""


def open_typesetter(fonts: Sequence[Path]) -> "Typesetter":
    try:
        from ..publish.typesetter import Typesetter
    except MissingExtra as error:
        raise click.ClickException(str(error)) from None
    return Typesetter(fonts)


def write_print(path: Path, content: bytes, about: str = "") -> None:
    write_file(path, content)
    echo(f"Wrote {path}{about and f': {about}'}", err=True)


def echo_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        echo(f"Warning: {warning}.", err=True)
