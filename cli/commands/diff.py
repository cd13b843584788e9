"""`cardwright diff`."""

import difflib
from collections.abc import Iterator

import click

from ...dsl.variants.diff import Difference, differences
from ..arguments import load_document
from ..terminal.output import echo

_MOST_LINES_MATCHED = 500  # matching lines is quadratic or worse


@click.command()
@click.argument("old", metavar="GAME")
@click.argument("new", metavar="GAME")
def diff(old: str, new: str) -> None:
    """Say what differs between two games, entry by entry."""
    found = differences(load_document(old), load_document(new))
    if not found:
        echo(f"{old} and {new} do not differ.")
        return
    echo(f"- {old}\n+ {new}")
    for difference in found:
        echo("\n".join(["", _heading(difference), *(f"  {line}".rstrip() for line in _lines(difference))]))


def _heading(difference: Difference) -> str:
    verb = "added" if not difference.old else "removed" if not difference.new else "changed"
    return f"{'reordered' if difference.is_order else verb} {'.'.join(difference.where)}"


def _lines(difference: Difference) -> Iterator[str]:
    old, new = difference.old, difference.new
    shared = [(len(old), len(new), 0)]
    if max(len(old), len(new)) <= _MOST_LINES_MATCHED:
        shared = [
            (a, b, size) for a, b, size in difflib.SequenceMatcher(None, old, new).get_matching_blocks()
        ]
    old_done = new_done = 0
    for old_start, new_start, size in shared:
        yield from (f"- {line}" for line in old[old_done:old_start])
        yield from (f"+ {line}" for line in new[new_done:new_start])
        yield from (f"  {line}" for line in old[old_start : old_start + size])
        old_done, new_done = old_start + size, new_start + size
