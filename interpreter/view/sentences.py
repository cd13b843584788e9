"""Puts sentences into words, for one reader at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_TEXT_LENGTH
from ...dsl.base.plain_text import padded
from ...dsl.base.wording import amount, joined
from ...dsl.model import typed
from ...dsl.model.types import CARD, TEXT, Kind, Type
from ..fuel import STEP, pay
from ..layout import State
from .values import Values, times, typed_text


class Phrase(NamedTuple):
    """A sentence and the values of its placeholders."""

    sentence: typed.Sentence
    values: tuple[Any, ...]


class Unknowable:
    """In place of a value that its reader has no way to work out."""


Text = Phrase | str


def _always(card: int) -> bool:
    return True


def _never(card: int) -> bool:
    return False


@dataclass
class Writer:
    """Words values for someone. On the table they are shorter than in a sentence."""

    values: Values
    knows: Callable[[int], bool] = _always
    is_reversed: Callable[[int], bool] = _never
    on_table: bool = False
    _room: int = 0

    @property
    def effort(self) -> int:
        """What the last text took, in characters."""
        return MAX_TEXT_LENGTH - self._room

    def write(self, value: Any, type: Type = TEXT) -> str:
        self._room = MAX_TEXT_LENGTH
        return self._value(value, type, "")[:MAX_TEXT_LENGTH]

    def _phrase(self, phrase: Phrase) -> Iterator[str]:
        values = iter(phrase.values)
        for part in phrase.sentence.parts:
            if isinstance(part, str):
                self._room -= len(part)
                yield part
            else:
                text = self._value(next(values), part.value.type, part.style, part.wording)
                yield padded(text, int(part.layout.lstrip("<>^")), part.layout[0]) if part.layout else text

    def _value(self, value: Any, type: Type, style: str, wording: str = "") -> str:
        # Sentences can hold sentences, so a short ruleset could ask for endless text.
        self._room -= 1
        if self._room < 0:
            return ""
        if value is Unknowable:
            return "?"
        if isinstance(value, Phrase):
            return "".join(self._phrase(value))
        if value is None:
            return "-" if self.on_table else "none"
        match type.kind:
            case Kind.CARD:
                return self._card(value, style or ("id" if self.on_table else "name"))
            case Kind.LIST:
                return self._list(value, type.item, wording)
            case _ if wording:
                self._room -= len(wording)
                return amount(value, wording)
            case Kind.PLAYER | Kind.TEAM:
                is_many = type.kind is Kind.TEAM and len(self.values.layout.members[value]) > 1
                return f"{'Team' if is_many else 'Seat'} {value}"
            case Kind.TRUTH:
                return "yes" if value else "no"
            case Kind.PAIR:
                return f"{value[0]}/{value[1]}"
        text = typed_text(self.values.public(value, type))
        self._room -= len(text)
        return text

    def _is_known(self, card: int | None) -> bool:
        return card is None or (card != self.values.layout.hidden_card and self.knows(card))

    def _card(self, card: int, style: str) -> str:
        if not self._is_known(card):
            return "##" if self.on_table else "hidden card"
        declared = self.values.ruleset.cards[card]
        text = declared.id if style == "id" else declared.name
        self._room -= len(text)
        return f"{text} (reversed)" if self.is_reversed(card) else text

    def _list(self, items: Sequence[Any], type: Type, conjunction: str) -> str:
        """With a conjunction it is in words even on the table, and cards go by their names."""
        is_short = self.on_table and not conjunction
        if not items:
            return "-" if is_short else "nothing"
        hidden = sum(not self._is_known(item) for item in items) if type.kind is Kind.CARD else 0
        count = f"{hidden} {'' if is_short else 'hidden '}card{'s' * (hidden != 1)}"
        if is_short and hidden == len(items) > 1:
            return f"({count})"
        shown = islice(
            (item for item in items if is_short or not hidden or self._is_known(item)), max(self._room, 0)
        )
        if type.kind is Kind.CARD:
            words = list(self._cards(shown, "name" if conjunction else "id", is_short))
        else:
            words = [self._value(item, type, "id") for item in shown]
        if type.kind is Kind.LIST:
            return "; ".join(words)
        if is_short:
            return (", " if type.kind in (Kind.PLAYER, Kind.TEAM) else " ").join(words)
        return joined([*words, count] if hidden else words, conjunction or "and")

    def _cards(self, cards: Iterable[int | None], style: str, is_short: bool) -> Iterator[str]:
        """Alike copies are counted: in the short form those that lie together, and in words all, by name."""

        def written(card: int | None) -> tuple[str, bool]:
            is_alike = card is not None and self._is_known(card) and self.values.ruleset.cards[card].is_alike
            return self._value(card, CARD, "name" if is_alike and not is_short else style), is_alike

        texts = list(map(written, cards))
        if not is_short:
            firsts: dict[object, int] = {}
            places = [firsts.setdefault(each if each[1] else n, n) for n, each in enumerate(texts)]
            texts = [texts[place] for place in sorted(places)]
        for (text, is_alike), run in groupby(texts):
            count = len(list(run))
            yield from [times(text, count)] if is_alike else [text] * count


@lru_cache(maxsize=1024)
def _may_name_cards(sentence: typed.Sentence) -> list[tuple[int, Type]]:
    """Those of its placeholders, by their places."""
    types = (part.value.type for part in sentence.parts if not isinstance(part, str))
    return [
        (place, type) for place, type in enumerate(types) if type.kind in (Kind.CARD, Kind.LIST, Kind.TEXT)
    ]


def cards_in(value: Any, type: Type = TEXT, paying: State | None = None) -> set[int]:
    """The cards that a sentence or a value would name."""
    found: set[int] = set()
    waiting, room = [(value, type)], MAX_TEXT_LENGTH
    while waiting and (room := room - 1) > 0:
        value, type = waiting.pop()
        if isinstance(value, Phrase):
            for place, type in _may_name_cards(value.sentence):
                waiting.append((value.values[place], type))
        elif type.kind is Kind.CARD and isinstance(value, int):
            found.add(value)
        elif type.kind is Kind.LIST and value and value is not Unknowable:
            items, type = value[:room], type.item
            if type.kind is Kind.CARD and None not in items:
                found.update(items)
                room -= len(items)
            else:
                waiting += [(item, type) for item in items]
    if paying:
        pay(paying, (MAX_TEXT_LENGTH - room) * STEP)
    return found
