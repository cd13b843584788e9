"""Lays out the results of `review` for a terminal."""

from collections.abc import Iterator

from ...dsl.base.plain_text import wrapped
from ...dsl.base.wording import counted
from ...tabletop.replies import COLUMNS
from ...tabletop.review import Group, Review
from .result_tables import as_tables


def review_as_tables(review: Review) -> str:
    blocks = ["\n".join(_group(group)) for group in review.groups]
    if left_out := len(review.left_out):
        blocks.append(f"Left out: {counted(left_out, 'file')}.")
    return "\n\n".join(blocks) + "\n"


def _group(group: Group) -> Iterator[str]:
    for text in (f"== {group.title} ==", *group.remarks):
        yield from wrapped(text, COLUMNS, 3)
    yield from ("", as_tables(group.results))
    yield "The games, and their notes"
    for game in group.games:
        yield f"  {game.file}"
        yield from wrapped(f"    {game.summary}", COLUMNS, 2)
        for note in game.record.notes:
            yield from wrapped(f"    * {game.setting_of(note)}: {note.text}", COLUMNS, 2)
