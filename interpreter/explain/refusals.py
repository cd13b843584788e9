"""Says why an action is not legal, by asking the same compiled rules one at a time."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any

from ...dsl.base.wording import joined
from ...dsl.model import typed
from ...dsl.model.parts import nodes
from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.types import Kind
from ..errors import IllegalAction
from ..layout import ACTOR, DECISION, PLAYER
from ..lowering.offers import permits
from ..machine import Machine
from ..probe import Picks, Probe
from ..view.values import action_text, counted_copies, pick_text
from .display import Speaker
from .obstacles import choices, walk

_MOST_LISTED = 14
_MOST_TRIED = 200
_MOST_REFUSED = 16


def refusal(machine: Machine, action: Action, given: dict[str, Any]) -> IllegalAction:
    """For an action of which no legal one has the given picks."""
    if machine.over:
        return IllegalAction("The game is over.")
    asked = machine.program.decisions[machine.state[DECISION]].choices
    if all(choice.action is not action for choice in asked):
        names = [choice.action.name for choice, _ in machine.offers]
        reason = f'This is not the time for "{action.name}". You may {joined(names, "or")}.'
        error = IllegalAction(reason, rule=action.name)
        error.listed = frozenset((name, ()) for name in names)
        return error
    judge = _Judge(machine, action, given)
    error = judge.refusal()
    error.listed = frozenset((action.name, picks) for picks in judge.listed)
    return error


def narrowing(machine: Machine, action: Action) -> dict[str, str]:
    """The rules that keep the actor from some choices for the first pick, each with its sentence."""
    rules = [rule.name for rule in (*action.requires, *action.if_able)]
    if not (action.picks and rules):
        return {}
    probe = Probe(machine.program, machine.state, tanks=2)
    legal = {picks[0] for picks in probe.offer(action)}
    reasons: dict[str | None, str] = {}
    for value in islice((each for each in choices(probe, action, ()) if each not in legal), _MOST_REFUSED):
        refused = refusal(machine, action, {action.picks[0].local.name: value})
        reasons.setdefault(refused.rule, refused.reason)
    return {rule: reasons[rule] for rule in rules if rule in reasons}


class _Judge:
    def __init__(self, machine: Machine, action: Action, given: dict[str, Any]) -> None:
        self.program, self.action, self.given = machine.program, action, given
        # Going through the duties one by one does some of the work of one decision several times.
        self.probe = Probe(self.program, self.program.layout.copy(machine.state), tanks=4)
        self.seats = machine.state[ACTOR], machine.state[PLAYER]
        self.speaker = Speaker(self.program, machine.state, self.seats[0])
        self.legal = self.probe.offer(action)
        self.listed: list[Picks] = []

    def _fits(self, picks: Picks) -> bool:
        return all(map(self._is_given, self.action.picks, picks))

    def _is_given(self, pick: typed.Binder, value: Any) -> bool:
        likeness, type = self.program.values.likeness, pick.local.type
        return bool(likeness(self.given.get(pick.local.name, value), type) == likeness(value, type))

    def refusal(self) -> IllegalAction:
        survivors = self.probe.offer(self.action, 0)
        if not any(map(self._fits, survivors)):
            return self._furthest()
        for place, duty in enumerate(self.action.if_able, 1):
            wanted, survivors = next(filter(self._fits, survivors)), self.probe.offer(self.action, place)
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

    def _tried(self, pick: typed.Binder, choices: Sequence[Any]) -> Sequence[Any]:
        if pick.local.name not in self.given:
            return choices
        return list(islice((value for value in choices if self._is_given(pick, value)), 1))

    def _furthest(self) -> IllegalAction:
        """Of the ways to complete the given picks, why the one fails that gets furthest."""
        action = self.action
        order = [*action.requires, *(pick for pick in action.picks if pick.local.name in self.given)]
        failures = ((picks, each) for picks, each in walk(self.probe, action, self._tried) if each in order)
        if not (found := [(picks, each) for picks, each in islice(failures, _MOST_TRIED) if each]):
            return self._plain()
        picks, obstacle = max(found, key=lambda way: (len(way[0]), order.index(way[1])))
        if isinstance(obstacle, Requirement):
            return IllegalAction(self._say(obstacle, picks, self.legal), rule=obstacle.name)
        return self._not_a_choice(obstacle, picks)

    def _plain(self) -> IllegalAction:
        allowed = f" You may {self.action.name} {self._listed(self.legal)}." if self.legal else ""
        return IllegalAction(
            f'You cannot "{self.action.name}" like that now.{allowed}', rule=self.action.name
        )

    def _not_a_choice(self, pick: typed.Binder, before: Picks) -> IllegalAction:
        name, type, values = pick.local.name, pick.local.type, self.program.values
        given = self.given[name]
        given = values.likeness(given, type)
        wanted = pick_text(values.public(given, type))
        place = len(before)
        fitting = [values.likeness(picks[place], type) for picks in self.legal if picks[:place] == before]
        sizes = sorted({len(cards) for cards in fitting}) if type.is_cards else []
        cards = sorted({card for cards in fitting for card in cards}) if type.is_cards else []
        # "Two of these" would mislead someone who has just named two of them.
        if sizes and not _is_some_of(given, cards, sizes):
            how_many = f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else sizes[0]
            ids = counted_copies(values.ruleset.cards[card].id for card in cards)
            choices = f"{how_many} of {_shortened(ids, 'and', 30)}"
        else:
            choices = _shortened(
                [pick_text(values.public(value, type)) for value in dict.fromkeys(fitting)], "or"
            )
        if len(self.action.picks) == 1:
            self.listed += self.legal if sizes else self.legal[:_MOST_LISTED]
        verb = self.action.name
        problem = f'This {verb} cannot have "{name} {wanted}".' if place else f"You cannot {verb} {wanted}."
        return IllegalAction(problem + (f" Choose {choices}." if choices else ""), rule=f"{verb}.{name}")

    def _say(self, requirement: Requirement, picks: Picks, allowed: Sequence[Picks]) -> str:
        locals = dict(zip_longest(self.action.parameters, (*self.seats, *picks)))
        used = [node.local for node in nodes(requirement.say) if isinstance(node, typed.LocalValue)]
        listing = self._listed(allowed) if requirement.allowed in used else ""
        return self.speaker.say(requirement.say, locals | {requirement.allowed: listing})

    def _permissions(self, dutiful: Sequence[Picks]) -> str:
        known = set(dutiful)
        others = [picks for picks in self.legal if picks not in known][:_MOST_TRIED]
        sentences = []
        for permission in self.action.may_always:
            test = permits(permission)
            if permitted := [picks for picks in others if self.probe.about(self.action, test, picks)]:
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
        self.listed += allowed[:_MOST_LISTED]
        return _shortened([text(chosen) for chosen in allowed[: _MOST_LISTED + 1]], "or") or "nothing"


def _shortened(words: list[str], last: str, most: int = _MOST_LISTED) -> str:
    return joined(words if len(words) <= most else [*words[:most], "others"], last)


def _is_some_of(given: Sequence[int], cards: list[int], sizes: list[int]) -> bool:
    are_different = len(set(given)) == len(given)
    return are_different and set(given) <= set(cards) and sizes[0] <= len(given) <= sizes[-1]
