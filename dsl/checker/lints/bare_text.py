"""Warns of a card whose text has no effect behind it."""

from ...base.diagnostics import Code, shortened
from ...base.source import Span
from ...model.faces import TEXT_HEADINGS
from ...model.ruleset import Card
from ..context import Context


def warn_of_bare_text(cx: Context) -> None:
    """A game that has no effects at all keeps its rules elsewhere."""
    warned: set[str] = set()
    for number, card in enumerate(cx.ruleset.cards if cx.accounted_for else ()):
        if number not in cx.accounted_for and card.name not in warned and (cell := _text_cell(cx, card)):
            warned.add(card.name)
            message = f'the card "{shortened(card.name)}" has text, but no effect'
            hint = f'give it one under "effects", or write "{card.id}: {{}}" there if it needs none'
            cx.report.warning(Code.UNUSED, cell, message, hint)


def _text_cell(cx: Context, card: Card) -> Span | None:
    face = cx.ruleset.faces.get(card.group)
    for column in face.parts["body"].columns if face and "body" in face.parts else TEXT_HEADINGS:
        for table in cx.ruleset.tables.values() if isinstance(card.columns.get(column), str) else ():
            key = card.columns.get(table.key_column)
            if key is not None and key in table.cells.get(column, ()):
                return table.grid.rows[table.keys.index(key)][list(table.cells).index(column)].span
    return None
