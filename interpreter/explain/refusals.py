"""Says why an action is not legal, by asking the same compiled rules one at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.types import Kind
from ..actions import IllegalAction, action_text
from ..compiler.offers import domain, holds, permits
from ..layout import ACTOR, DECISION, FUEL, PLAYER
from ..machine import Machine
from ..primitives import FULL_TANK
from ..view.sentences import joined
from ..view.values import typed_text
from .display import Speaker

_MOST_LISTED = 14
_MOST_TRIED = 200

Picks = tuple[Any, ...]


def refusal(machine: Machine, action: Action, given: dict[str, Any]) -> IllegalAction:
    """For an action of which no legal one has the given picks."""
    if machine.over:
        return IllegalAction("The game is over.")
    asked = machine.program.decisions[machine.state[DECISION]].choices
    if all(choice.action is not action for choice in asked):
        names = joined([choice.action.name for choice, _ in machine.offers], "or")
        return IllegalAction(f'This is not the time for "{action.name}". You may {names}.', rule=action.name)
    with machine.program.explaining(action.span):
        return _Judge(machine, action, given).refusal()


def as_tuple(action: Action, pick: Any) -> Picks:
    return (pick,) if len(action.picks) == 1 else tuple(pick)


class _Judge:
    def __init__(self, machine: Machine, action: Action, given: dict[str, Any]) -> None:
        self.program, self.action, self.given = machine.program, action, given
        self.state = machine.program.layout.copy(machine.state)
        # Going through the duties one by one does some of the work of one decision several times.
        self.state[FUEL] = 4 * FULL_TANK
        self.seats = self.state[ACTOR], self.state[PLAYER]
        self.speaker = Speaker(self.program, self.state, self.seats[0])
        self.legal = self._offer(None)

    def _offer(self, duties: int | None) -> list[Picks]:
        return [
            as_tuple(self.action, pick)
            for pick in self.program.offer(self.action, duties)(self.state, *self.seats)
        ]

    def _locals(self, picks: Picks) -> dict[typed.Local, Any]:
        return dict(zip_longest(self.action.parameters, (*self.seats, *picks)))

    def _value(self, expression: typed.Expression, picks: Picks) -> Any:
        return self.program.function(expression, self.action.parameters)(
            self.state, *self._locals(picks).values()
        )

    def _fits(self, picks: Picks) -> bool:
        return all(
            self.given.get(p.local.name, v) == v for p, v in zip(self.action.picks, picks, strict=False)
        )

    def refusal(self) -> IllegalAction:
        survivors = self._offer(0)
        if not any(map(self._fits, survivors)):
            found = list(islice(self._failures(()), _MOST_TRIED))
            return max(found, key=lambda each: each[0])[1] if found else self._plain()
        for place, duty in enumerate(self.action.if_able, 1):
            wanted, survivors = next(filter(self._fits, survivors)), self._offer(place)
            if not any(map(self._fits, survivors)):
                allowed = (
                    [picks for picks in survivors if picks in self.legal]
                    if len(survivors) < 1000
                    else survivors
                )
                return IllegalAction(
                    self._say(duty, wanted, allowed) + self._permissions(allowed), rule=duty.name
                )
        return self._plain()

    def _failures(self, picks: Picks) -> Iterator[tuple[tuple[int, int], IllegalAction]]:
        """Why each way to complete the given picks fails, and how far it got."""
        action = self.action
        for place, requirement in enumerate(action.requires):
            is_due = self.program.picks_needed(requirement) == len(picks)
            if is_due and not self._value(holds(requirement), picks):
                yield (
                    (len(picks), place),
                    IllegalAction(self._say(requirement, picks, self.legal), rule=requirement.name),
                )
                return
        if len(picks) == len(action.picks):
            return
        pick = action.picks[len(picks)]
        choices = self._value(domain(pick), picks)
        name = pick.local.name
        if name in self.given and self.given[name] not in choices:
            yield (len(picks), len(action.requires)), self._not_a_choice(pick, picks)
            return
        for value in [self.given[name]] if name in self.given else choices:
            yield from self._failures((*picks, value))

    def _plain(self) -> IllegalAction:
        allowed = f" You may {self.action.name} {self._listed(self.legal)}." if self.legal else ""
        return IllegalAction(
            f'You cannot "{self.action.name}" like that now.{allowed}', rule=self.action.name
        )

    def _not_a_choice(self, pick: typed.Binder, before: Picks) -> IllegalAction:
        name, type, values = pick.local.name, pick.local.type, self.program.values
        given = self.given[name]
        wanted = typed_text(values.public(given, type))
        place = len(before)
        fitting = [picks[place] for picks in self.legal if picks[:place] == before]
        sizes = sorted({len(cards) for cards in fitting}) if type.is_cards else []
        cards = sorted({card for cards in fitting for card in cards}) if type.is_cards else []
        # "Two of these" would mislead someone who has just named two of them.
        if sizes and not _is_some_of(given, cards, sizes):
            how_many = f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else sizes[0]
            choices = (
                f"{how_many} of {_shortened([values.ruleset.cards[card].id for card in cards], 'and', 30)}"
            )
        else:
            choices = _shortened(
                [typed_text(values.public(value, type)) for value in dict.fromkeys(fitting)], "or"
            )
        verb = self.action.name
        problem = f'This {verb} cannot have "{name} {wanted}".' if place else f"You cannot {verb} {wanted}."
        return IllegalAction(problem + (f" Choose {choices}." if choices else ""), rule=f"{verb}.{name}")

    def _say(self, requirement: Requirement, picks: Picks, allowed: Sequence[Picks]) -> str:
        return self.speaker.say(
            requirement.say, self._locals(picks) | {requirement.allowed: self._listed(allowed)}
        )

    def _permissions(self, dutiful: Sequence[Picks]) -> str:
        known = set(dutiful)
        others = [picks for picks in self.legal if picks not in known][:_MOST_TRIED]
        sentences = []
        for permission in self.action.may_always:
            test = permits(permission)
            if permitted := [picks for picks in others if self._value(test, picks)]:
                sentences.append(f" ({self._say(permission, permitted[0], permitted)})")
        return "".join(sentences)

    def _listed(self, allowed: Sequence[Picks]) -> str:
        values, picks = self.program.values, self.action.picks

        def text(chosen: Picks) -> str:
            named = (
                (p.local.name, values.public(v, p.local.type)) for p, v in zip(picks, chosen, strict=True)
            )
            return action_text("", named).strip()

        if len(picks) == 1 and picks[0].local.type.kind is Kind.CARD:
            allowed = sorted(allowed)
        return _shortened([text(chosen) for chosen in allowed[: _MOST_LISTED + 1]], "or") or "nothing"


def _shortened(words: list[str], last: str, most: int = _MOST_LISTED) -> str:
    return joined(words if len(words) <= most else [*words[:most], "others"], last)


def _is_some_of(given: Sequence[int], cards: list[int], sizes: list[int]) -> bool:
    are_different = len(set(given)) == len(given)
    return are_different and set(given) <= set(cards) and sizes[0] <= len(given) <= sizes[-1]
