"""Words a refusal's sentence for a reader who has no position at hand."""

import re

from ...dsl.base.characters import find_all, lettered
from ...dsl.base.limits import MAX_TEXT_LENGTH
from ...dsl.base.source import normalised
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.types import Kind
from ...interpreter.engine import Prose, Switches, Unsettled
from ..nouns import Names, noun, spaced, with_local, zone_noun

_ALLOWED = "\0"
_LISTING = re.compile(r"(?:[:;,][^:;,.\0]{0,30}\0|\s\([^()\0]{0,30}\0\.?\))(?=[.!]|\s*$|\s[A-Z])")
_DUTY = re.compile(r"\b(must|may)\b|^(an?|each|every) ", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"^\W*(that|this|it|those|these)\b|\b(that|this|it|those|these)( cards?| one)?( now| yet)?\s*([.,:!]|$)"
    r"|\b(cannot|can.t|too)\b|\bmay not\b.*…",
    re.IGNORECASE,
)
_UNSAID = "…"
_ENDS = {"first": "first", "last": "top"}


def action_names(action: Action, player: str) -> Names:
    names: Names = {"player": player, "actor": player}
    for local in (*action.given, *(pick.local for pick in action.picks)):
        names = with_local(names, local.name, local.type)
    return names


def states_a_rule(requirement: Requirement) -> bool:
    """Whether its refusal says what a player is to do, and not just what is wrong with one move."""
    parts = requirement.say.parts
    words = "".join(part if isinstance(part, str) else _UNSAID for part in parts)
    values = [part.value for part in parts if not isinstance(part, str)]
    lists_choices = any(
        isinstance(each, typed.LocalValue) and each.local is requirement.allowed for each in values
    )
    return bool(lists_choices or _DUTY.search(words)) and not _COMPLAINT.search(words)


class Paraphraser:
    """What the options settle is filled in, and what depends on the position is named in brackets."""

    def __init__(self, prose: Prose, switches: Switches) -> None:
        self._prose, self._switches = prose, switches
        self._room = 0

    def requirement(self, action: Action, requirement: Requirement) -> str:
        self._room = MAX_TEXT_LENGTH
        names = action_names(action, "the player")
        scope = {local: names[local.name] for local in (*action.parameters, *action.given)}
        scope[requirement.allowed] = _ALLOWED
        text = _LISTING.sub("", self._sentence(requirement.say, scope))
        self._prose.count(MAX_TEXT_LENGTH - self._room)
        return text.replace(f" {_UNSAID}.", f" {_UNSAID}").replace(_ALLOWED, "[what is allowed]").strip()

    def _sentence(self, sentence: typed.Sentence, scope: dict[typed.Local, str]) -> str:
        text = ""
        for part in sentence.parts:
            if self._room < 0:
                break
            piece = part if isinstance(part, str) else self._placeholder(part.value, scope)
            self._room -= len(piece) + 1
            # The sentence may bring its own article.
            has_article = re.search(r"\b(an?|the|your|its)\s$", text[-6:], re.IGNORECASE)
            text += piece.replace("[the ", "[", 1) if has_article and piece.startswith("[the ") else piece
        return text

    def _placeholder(self, value: typed.Expression, scope: dict[typed.Local, str]) -> str:
        if (settled := self._switches.value(value)) is not Unsettled and not isinstance(
            value, typed.StateValue
        ):
            return self._prose.text(settled, value.type)
        match value:
            case typed.LocalValue(local=local) if scope[local] == _ALLOWED:
                return _ALLOWED
            case typed.Sentence():
                return self._sentence(value, scope)
            case typed.Operation(name="if", operands=(test, yes, no)):
                truth = self._switches.truth(test)
                if truth is not None:
                    return self._placeholder(yes if truth else no, scope)
            case typed.TermCall(term=term, arguments=arguments) if value.kind is Kind.TEXT:
                given = (self._words(argument, scope) for argument in arguments)
                return self._placeholder(term.body, dict(zip(term.parameters, given, strict=True)))
        words = self._words(value, scope)
        return _UNSAID if _UNSAID in words else f"[{words}]"

    def _words(self, value: typed.Expression, scope: dict[typed.Local, str]) -> str:
        """A noun phrase for a value, from the names that the author gave."""
        self._room -= 1
        if self._room < 0 or value.kind is Kind.TEXT:
            return _UNSAID
        match value:
            case typed.LocalValue(local=local):
                return scope[local]
            case typed.Constant() | typed.OptionValue():
                return self._prose.text(self._switches.value(value), value.type)
            case typed.StateValue(name=name, key=key) | typed.ZoneValue(name=name, key=key):
                head = (
                    f"the {zone_noun(name)}" if isinstance(value, typed.ZoneValue) else noun(name, value.kind)
                )
                return self._of(head, (key,) if key and not value.second_key else (), scope)
            case typed.TermCall(arguments=(card,)) if value.span.written.endswith(".value"):
                return self._of("the value", (card,), scope)
            case typed.TermCall(arguments=arguments):
                called = find_all(r"^\w+", normalised(value.span.written))
                return self._of(noun(called[0], value.kind), arguments, scope) if called else _UNSAID
            case (
                typed.Operation(operands=(*_, last))
                | typed.Lookup(keys=(*_, last))
                | typed.CardColumn(card=last)
            ):
                return self._operation(value, last, scope)
            case typed.Ranked() if value.kind in (Kind.NUMBER, Kind.DECIMAL):
                return "a number"
        return _UNSAID

    def _operation(
        self, value: typed.Expression, last: typed.Expression, scope: dict[typed.Local, str]
    ) -> str:
        inner, written = (last,), normalised(value.span.written).strip()
        if last.span == value.span:  # a conversion, which nobody wrote
            return self._words(last, scope)
        if re.fullmatch(r"[^ ]+\.\w+", lettered(written)):
            return self._of(f"the {spaced(written.rpartition('.')[2])}", inner, scope)
        is_end = isinstance(value, typed.Operation) and value.name in _ENDS
        if is_end and (function := find_all(r"^\w+", written)):
            return self._of(f"the {function[0]} {'card' if value.kind is Kind.CARD else 'one'}", inner, scope)
        if written.startswith("count("):
            return self._of("the size", inner, scope)
        return "a number" if value.kind in (Kind.NUMBER, Kind.DECIMAL) else _UNSAID

    def _of(self, head: str, owners: tuple[typed.Expression, ...], scope: dict[typed.Local, str]) -> str:
        return f"{head} of {self._words(owners[0], scope)}" if owners else head
