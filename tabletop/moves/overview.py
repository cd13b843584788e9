"""What lies behind the entries of a menu that end in "...", in a few lines."""

from collections.abc import Iterator

from ...dsl.model.types import CARD
from ...interpreter.engine import joined
from .drafts import Draft
from .menus import Menu
from .vocabulary import Vocabulary

_MOST_LINES = 16
_MOST_NAMED = 14


def overview(menu: Menu, vocabulary: Vocabulary) -> Iterator[str]:
    """A line for each value of an action's first open pick, or one in all if nothing is picked after it."""
    drafts = [entry.draft for entry in menu.entries] if menu.place is None else [menu.draft]
    for draft in drafts:
        if (place := draft.open_place) is None:
            continue
        parts = [] if draft.type_at(place).is_cards else list(menu.parted(draft, place).values())
        if any(part.action is None for part in parts):
            yield from (_line(part, menu, vocabulary) for part in parts[:_MOST_LINES])
            if rest := len(parts[_MOST_LINES:]):
                name = draft.moves[0].declared.name
                yield f'... and {rest:,} more. Type "{name}" to choose pick by pick.'
        elif menu.place is None:
            yield _line(draft, menu, vocabulary)


def _line(draft: Draft, menu: Menu, vocabulary: Vocabulary) -> str:
    first, place = draft.moves[0], draft.open_place
    if place is None:
        return menu.label(first)
    type = draft.type_at(place)
    if type.is_cards:
        cards = [vocabulary.typed(card, CARD) for card in menu.in_order(draft.values_at(place), CARD)]
        choices = f"{draft.sizes_at(place)} of {_some(cards, 'and')}"
    else:
        choices = _some([vocabulary.typed(value, type) for value in menu.parted(draft, place)], "or")
    names = [pick.local.name for pick in first.declared.picks]
    later = "".join(f" {name} ..." for name in names[place + 1 :])
    return f"{menu.label(first, place)}{f' {names[place]}' * (place > 0)} {choices}{later}"


def _some(words: list[str], last: str) -> str:
    if len(words) > _MOST_NAMED:
        words = [*words[: _MOST_NAMED - 1], f"{len(words) - _MOST_NAMED + 1:,} more"]
    return joined(words, last)
