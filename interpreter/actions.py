"""Actions as callers hold them, and as people type them."""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..dsl.base.diagnostics import InputError, as_sentence, did_you_mean
from ..dsl.base.wording import joined
from ..dsl.model import ruleset as model
from ..dsl.model.types import WORDY, Kind, Type, in_order
from .errors import IllegalAction
from .view.values import Values, action_text, plain, take_times, typed_text

_WORD = re.compile(r"[^\s,，]+")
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


class _Twin(Action):
    """One whose usual text is that of another action, as the number 1 has that of the word "1"."""

    __slots__ = ()

    def __str__(self) -> str:
        def exactly(value: Any) -> str:
            return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else typed_text(value)

        return " ".join([self.name, *(f"{pick}={exactly(value)}" for pick, value in self._arguments)])


def public_action(values: Values, declared: model.Action, picks: tuple[Any, ...]) -> Action:
    """No other action has its text. Of two that would, the one that the text reads as keeps it."""

    def named(picks: tuple[Any, ...]) -> tuple[tuple[str, Any], ...]:
        pairs = zip(declared.picks, picks, strict=True)
        return tuple((pick.local.name, values.public(value, pick.local.type)) for pick, value in pairs)

    action = Action(declared.name, arguments := named(picks))
    types = (pick.local.type for pick in declared.picks)
    is_mixed = any(type.kind is Kind.MIXED or (type.optional and type.kind in WORDY) for type in types)
    if is_mixed or (picks[1:] and any(isinstance(value, str) and " " in value for _, value in arguments)):
        with suppress(IllegalAction):
            given = read_action(values, str(action))[1]
            if len(given) == len(picks):
                other = Action(declared.name, named(tuple(given[pick] for pick, _ in arguments)))
                if other != action and str(other) == str(action):
                    return _Twin(declared.name, arguments)
    return action


def read_action(values: Values, text: str) -> tuple[model.Action, dict[str, Any]]:
    """The action that `text` names, and those of its picks that it gives."""
    typed = _Typed(values, unicodedata.normalize("NFC", text[:10_000]))
    words, actions = typed.words, values.ruleset.actions
    name = words.pop(0) if words else ""
    action = actions.get(name) or next((a for a in actions.values() if plain(a.name) == plain(name)), None)
    if action is None:
        hint = as_sentence(did_you_mean(name, actions))
        raise IllegalAction(f'There is no action called "{name[:40]}". {hint}'.strip(), kind="invalid")
    waiting = {pick.local.name: pick.local.type for pick in action.picks}
    given: dict[str, Any] = {}
    while words:
        if not waiting:
            raise IllegalAction(f'"{action.name}" has no use for "{words[0][:40]}".', kind="invalid")
        named = words[1:] and (not _pick(words[1], waiting) or len(words) == 2) and _pick(words[0], waiting)
        del words[: bool(named)]
        type = waiting.pop(pick := named or next(iter(waiting)))
        try:
            given[pick] = typed.take_several(type.item, waiting) if type.depth else typed.take(type)
        except InputError as error:
            hint = as_sentence(error.hint or did_you_mean(words[0], [pick, *waiting]))
            raise IllegalAction(f"{error.problem}. {hint}".strip(), kind="invalid") from None
    return action, given


def _pick(word: str, waiting: dict[str, Type]) -> str | None:
    """The pick that a word names. Letter case counts here, since "AS" may be a card."""
    name = word if word in waiting else unicodedata.normalize("NFKC", word)
    return name if name in waiting else None


class _Typed:
    """Reads values off the front of its `words`."""

    def __init__(self, values: Values, text: str) -> None:
        self._values, self._text, self._found = values, text, list(_WORD.finditer(text))
        self.words = [word[0] for word in self._found]

    def take(self, type: Type) -> Any:
        """A name may take several words. Of names that are spelt nearly alike, it is the exact one."""
        words, start = self.words, self._found[-len(self.words)].start()
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            named = self._values.named(" ".join(words[:length]), type)
            if len(named) > 1 or (named and length > 1):
                exact = [name for name in named if len(named) == 1 or self._text.startswith(name, start)]
                if not exact:
                    some = joined([f'"{name}"' for name in named], "or")
                    raise IllegalAction(f"That could be {some}.", kind="ambiguous")
                del words[:length]
                return named[max(exact, key=len)]
        value = self._values.read(words[0], type)
        del words[0]
        return value

    def take_several(self, type: Type, waiting: dict[str, Type]) -> tuple[Any, ...]:
        words = self.words
        if unicodedata.normalize("NFKC", words[0]) == "none":
            del words[0]
            return ()
        found = self._take_copies(type)
        while words and not _pick(words[0], waiting):
            try:
                found += self._take_copies(type)
            except InputError:
                if not waiting:
                    raise
                break
        return in_order(found)

    def _take_copies(self, type: Type) -> list[Any]:
        value = self.take(type.or_none(False))
        if type.kind is Kind.CARD:
            return [value] * self._values.take_count(value, self.words)
        return [value] * take_times(self.words)
