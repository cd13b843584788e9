"""`cardwright list`."""

import shutil
import sys
from pathlib import Path

import click

from ...dsl.base.plain_text import aligned, wrapped
from ...dsl.reader.files import shipped_names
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
