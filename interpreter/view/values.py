"""Values as the public interface shows them, and back from what people type."""

from functools import cached_property
from typing import Any

from ...dsl.base.diagnostics import InputError, did_you_mean
from ...dsl.base.numbers import UNLIMITED, read_number, write_number
from ...dsl.model.options import TRUTHS
from ...dsl.model.types import WORDY, Kind, Type, lists_numbers
from ..layout import Layout


def typed_text(value: Any) -> str:
    """A public value as a person types it."""
    if isinstance(value, tuple | list):
        return " ".join(map(typed_text, value)) or "none"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else write_number(value)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("[", " ").replace("]", " ").split())


class Values:
    """Translates between the state's values and their names."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ruleset = layout.ruleset

    def public(self, value: Any, type: Type) -> Any:
        if value is None:
            return None
        match type.kind:
            case Kind.CARD:
                return None if value == self.layout.hidden_card else self.ruleset.cards[value].id
            case Kind.ZONE:
                return self.layout.zones[value].name
            case Kind.RULE:
                return self.ruleset.rules[value].name
            case Kind.LIST:
                return tuple(self.public(item, type.item) for item in value)
        return value

    def oriented(self, card: int, is_reversed: bool) -> str:
        return self.ruleset.cards[card].id + (":reversed" if is_reversed else "")

    @cached_property
    def _spellings(self) -> dict[Kind, dict[str, Any]]:
        cards = list(enumerate(self.ruleset.cards))[::-1]
        return {
            Kind.CARD: {_folded(c.name): n for n, c in cards} | {_folded(c.id): n for n, c in cards},
            Kind.ZONE: {_folded(name): zone for name, zone in self.layout.zone_numbers.items()},
            Kind.RULE: {_folded(rule.name): n for n, rule in enumerate(self.ruleset.rules)},
            Kind.TRUTH: dict(TRUTHS),
        }

    def read(self, text: str, type: Type) -> Any:
        """The one value that `text` names. Raises InputError."""
        exact = {Kind.CARD: self.ruleset.card_numbers, Kind.ZONE: self.layout.zone_numbers}.get(type.kind, {})
        if text in exact:
            return exact[text]
        if type.kind in WORDY and text in type.words:
            return text
        if type.optional and text == "none":
            return None
        if (named := self.read_name(text, type)) is not None:
            return named
        if (number := self._number(text, type)) is not None:
            return number
        if type.kind in WORDY and not type.closed:
            return text
        hint = did_you_mean(text, exact or [str(word) for word in type.words])
        what = "one of the choices" if type.closed else type
        raise InputError(f'"{text[:40]}" is not {what}', hint)

    def read_name(self, text: str, type: Type) -> Any:
        """The value with this name, in any letter case and spacing, or None."""
        if type.kind in self._spellings:
            return self._spellings[type.kind].get(_folded(text))
        return next(
            (w for w in sorted(type.words, key=str) if isinstance(w, str) and _folded(w) == _folded(text)),
            None,
        )

    def _number(self, text: str, type: Type) -> Any:
        if type.kind is Kind.PLAYER:
            text = _folded(text).removeprefix("seat").strip()
        try:
            number = UNLIMITED if text == "unlimited" else read_number(text)
        except OverflowError:
            return None
        if type.kind is Kind.DECIMAL:
            return number
        if not isinstance(number, int):
            return None
        if type.kind in (Kind.PLAYER, Kind.TEAM):
            return (
                number
                if number in (self.layout.seats if type.kind is Kind.PLAYER else self.layout.members)
                else None
            )
        is_listed = not (type.closed and lists_numbers(type)) or number in type.words
        return number if type.kind in (Kind.NUMBER, Kind.MIXED) and is_listed else None
