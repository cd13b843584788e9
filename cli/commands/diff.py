"""`cardwright diff`."""

import difflib
from collections.abc import Iterator
from pathlib import Path

import click

from ...dsl.variants.diff import Difference, differences
from ..arguments import load_document
from ..destination import deliver, output_option

_MOST_LINES_MATCHED = 500  # matching lines is quadratic or worse


@click.command()
@click.argument("old", metavar="GAME")
@click.argument("new", metavar="GAME")
@output_option
def diff(old: str, new: str, output: Path | None) -> None:
    """Say what differs between two games, entry by entry."""
    found = differences(load_document(old), load_document(new))
    lines = [f"- {old}", f"+ {new}"] if found else [f"{old} and {new} do not differ."]
    for difference in found:
        lines += ["", _heading(difference), *(f"  {line}".rstrip() for line in _lines(difference))]
    deliver("\n".join(lines) + "\n", output)


def _heading(difference: Difference) -> str:
    verb = "added" if not difference.old else "removed" if not difference.new else "changed"
    return f"{'reordered' if difference.is_order else verb} {'.'.join(difference.where)}"


def _lines(difference: Difference) -> Iterator[str]:
    old, new = difference.old, difference.new
    changes = [("replace", 0, len(old), 0, len(new))]
    if max(len(old), len(new)) <= _MOST_LINES_MATCHED:
        changes = [*difflib.SequenceMatcher(None, old, new).get_opcodes()]
    for how, old_start, old_end, new_start, new_end in changes:
        yield from (f"{' ' if how == 'equal' else '-'} {line}" for line in old[old_start:old_end])
        yield from (f"+ {line}" for line in new[new_start:new_end] if how != "equal")
