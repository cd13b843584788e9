"""Actions as callers hold them, and as people type them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ..dsl.base.diagnostics import InputError, as_sentence, did_you_mean
from ..dsl.model import ruleset as model
from ..dsl.model.types import CARD, Type
from .view.values import Values, typed_text

_LONGEST_NAME = 8


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Action:
    """One move. Actions are equal by name and arguments, also across games."""

    name: str
    _arguments: tuple[tuple[str, Any], ...]

    @property
    def args(self) -> dict[str, Any]:
        return dict(self._arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.name == other.name and self.args == other.args

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self._arguments)))

    def __str__(self) -> str:
        return action_text(self.name, self._arguments)

    def __repr__(self) -> str:
        return f"<Action {self}>"


def action_text(name: str, arguments: Iterable[tuple[str, Any]]) -> str:
    words = [word for pick, value in arguments for word in (pick, typed_text(value))]
    return " ".join([name, *words[1:]])


class IllegalAction(ValueError):
    """An action was refused, and nothing has changed.

    `kind` is "invalid" if the text names no action, "ambiguous" if it fits several, and otherwise "illegal".
    """

    listed: frozenset[tuple[str, tuple[Any, ...]]] = frozenset()
    """Private: the legal moves that the reason offers instead, by action and picks."""

    def __init__(
        self,
        reason: str,
        rule: str | None = None,
        kind: Literal["invalid", "ambiguous", "illegal"] = "illegal",
    ) -> None:
        super().__init__(reason, rule, kind)
        self.reason, self.rule, self.kind = reason, rule, kind

    def __str__(self) -> str:
        return f"{self.reason} [rule: {self.rule}]" if self.rule else self.reason


def read_action(values: Values, text: str) -> tuple[model.Action, dict[str, Any]]:
    """The action that `text` names, and those of its picks that it gives."""
    name, *words = unicodedata.normalize("NFC", text[:10_000]).replace(",", " ").split() or [""]
    actions = values.ruleset.actions
    action = actions.get(name) or next(
        (a for a in actions.values() if a.name.casefold() == name.casefold()), None
    )
    if action is None:
        hint = as_sentence(did_you_mean(name, actions))
        raise IllegalAction(f'There is no action called "{name[:40]}". {hint}'.strip(), kind="invalid")
    waiting = {pick.local.name: pick.local.type for pick in action.picks}
    given: dict[str, Any] = {}
    while words:
        if not waiting:
            raise IllegalAction(f'"{action.name}" has no use for "{words[0][:40]}".', kind="invalid")
        is_named = words[0] in waiting and len(words) > 1 and (words[1] not in waiting or len(words) == 2)
        pick = words.pop(0) if is_named else next(iter(waiting))
        type = waiting.pop(pick)
        try:
            given[pick] = _take_cards(values, words, waiting) if type.is_cards else _take(values, words, type)
        except InputError as error:
            hint = as_sentence(error.hint or did_you_mean(words[0], [pick, *waiting]))
            raise IllegalAction(f"{error.problem}. {hint}".strip(), kind="invalid") from None
    return action, given


def _take(values: Values, words: list[str], type: Type) -> Any:
    """Reads one value off the front of `words`. A name may take several."""
    for length in range(min(len(words), _LONGEST_NAME), 1, -1):
        if (value := values.read_name(" ".join(words[:length]), type)) is not None:
            del words[:length]
            return value
    value = values.read(words[0], type)
    del words[0]
    return value


def _take_cards(values: Values, words: list[str], waiting: dict[str, Type]) -> tuple[int, ...]:
    if words[0] == "none":
        del words[0]
        return ()
    cards = [_take(values, words, CARD)]
    while words and words[0] not in waiting:
        try:
            cards.append(_take(values, words, CARD))
        except ValueError:
            if not waiting:
                raise
            break
    return tuple(sorted(cards))
