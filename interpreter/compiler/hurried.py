"""Compiles a game that random bots play from start to end without a stop.

Nothing has to be resumed, so every step is a plain Python function and each decision is made on the spot.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from ...dsl.base.limits import MAX_LEGAL_ACTIONS
from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from ..choosing import draw, willing
from ..handling import Handling
from ..layout import ACTOR, AGAIN, FUEL, PLAYER, STALLED, State
from ..primitives import FULL_TANK, STEP, too_many_actions
from .code import SMALL_COST, Lines
from .expressions import Expressions
from .flow import Flow
from .inlining import InliningExpressions
from .shapes import Shapes
from .statements import Exits

RANDOM, CHOICES = ACTOR, PLAYER
"""Nobody is ever asked, so these slots are free for the source of random numbers and the count of choices.
That count leaves out one for each decision, so that a forced move adds nothing."""

_MOST_NESTED = 2
"""Steps written out inside each other. With more, the code could be too deep for Python."""


def choose(state: State, pairs: Sequence[tuple[Action, Sequence[Any]]]) -> tuple[Action, Any]:
    """Among several actions, each with its picks."""
    offers, count, has_last_resort = [], 0, False
    for pair in pairs:
        if pair[1]:
            offers.append(pair)
            count += len(pair[1])
            has_last_resort |= pair[0].last_resort
    if count > MAX_LEGAL_ACTIONS:
        too_many_actions()
    state[CHOICES] += count - 1
    if has_last_resort:
        offers = [offers[place] for place in willing([action for action, _ in offers], state[STALLED])]
    return draw(offers, next(state[RANDOM]))


def _is_always_offered(action: Action) -> bool:
    return not (action.picks or action.requires or action.if_able)


class _NeverStopping(Shapes):
    def decides(self, body: typed.Body) -> bool:
        return False


class HurriedFlow(Flow):
    """Makes the very choices that `Machine.random_choice` would. With no legal action it just fails."""

    expressions_class = InliningExpressions
    # Paying too much costs only a replay here, so work is paid for in fewer, larger sums.
    small_cost = 10 * SMALL_COST

    def __init__(self, expressions: Expressions, handling: Handling) -> None:
        super().__init__(expressions, handling)
        self._shapes = _NeverStopping(self.ruleset)
        self._written_out: set[typed.Routine] = set()
        self._nested = 0
        self.module.namespace.update(choose=choose, next=next)

    def statement(self, out: Lines, node: typed.Statement, exits: Exits) -> None:
        if isinstance(node, typed.Choose):
            self.begin(out, node.span)
            actions = [self.ruleset.actions[name] for name in node.actions]
            (self._at_once if node.sealed else self._in_turn)(out, node, actions)
        elif isinstance(node, typed.Run) and self._can_write_out(node.routine):
            self._write_out(out, node)
        else:
            super().statement(out, node, exits)

    def _can_write_out(self, routine: typed.Routine) -> bool:
        """Only at its first use, so that the code at most doubles."""
        is_new = routine not in self._written_out and self._nested < _MOST_NESTED
        return is_new and self._shapes.is_straight(routine) and not self._is_left_from_afar(routine)

    def _write_out(self, out: Lines, node: typed.Run) -> None:
        routine, values = node.routine, [self.kept(out, argument) for argument in node.arguments]
        self._written_out.add(routine)
        self._nested += 1
        with self.expressions.apart(routine.parameters):
            for parameter, value in zip(routine.parameters, values, strict=True):
                out.add(f"{self.expressions.bind(parameter)} = {value}")
            out.cost += 2 * STEP
            self.body(out, routine.body, Exits(None, ""))
        self._nested -= 1

    def rounds_to_pay(self, loop: typed.While) -> int | None:
        refills = (isinstance(n, typed.Choose) and not (n.if_able or n.sealed) for n in loop.body)
        return 1 if any(refills) else None

    def _in_turn(self, out: Lines, node: typed.Choose, actions: list[Action]) -> None:
        actor = player = self.module.name("v")
        out.add(f"{actor} = {self.value(out, node.who)}")
        if node.whom:
            player = self.module.name("v")
            out.add(f"{player} = {self.value(out, node.whom)}")
        may_repeat = any(map(self._shapes.asks_again, actions))
        with out.under("while True:") if may_repeat or node.if_able else nullcontext():
            chosen = self._pick(out, node, actions, f"S, {actor}, {player}", unable="break")
            self._effects(out, actions, chosen, actor, player)
            if may_repeat or node.if_able:
                out.add(f"if not S[{AGAIN}]: break", f"S[{AGAIN}] = False")

    def _at_once(self, out: Lines, node: typed.Choose, actions: list[Action]) -> None:
        seat, envelopes = self.module.name("v"), self.module.name("v")
        out.add(f"{envelopes} = []")
        with out.under(f"for {seat} in sorted(set({self.value(out, node.who)})):"):
            chosen = self._pick(out, node, actions, f"S, {seat}, {seat}", unable="continue")
            out.add(f"{envelopes}.append(({chosen if actions[1:] else None}, {seat}, pick))")
        with out.under(f"for {chosen}, {seat}, pick in {envelopes}:"):
            self._effects(out, actions, chosen, seat, seat)

    def _pick(self, out: Lines, node: typed.Choose, actions: list[Action], seats: str, unable: str) -> str:
        """Sets `pick`. Gives the name that holds the action, if there are several."""
        chosen = self.module.name("v")
        offers = [self.offers.offer(action.name) for action in actions]
        if node.if_able:
            out.add(f"if not ({' or '.join(f'{out.use(offer)}({seats})' for offer in offers)}): {unable}")
        self._note_progress(out)
        out.add(f"S[{FUEL}] = {FULL_TANK}")
        if len(actions) == 1 and _is_always_offered(actions[0]):
            out.add(f"next(S[{RANDOM}])", *["pick = ()"] * node.sealed)
        elif all(_is_always_offered(action) and not action.last_resort for action in actions):
            drawn = f"{self.module.constant(actions)}[floor(next(S[{RANDOM}]) * {len(actions)})]"
            out.add(f"S[{CHOICES}] += {len(actions) - 1}", f"{chosen}, pick = {drawn}, ()")
        elif actions[1:]:
            pairs = (
                f"({self.module.constant(a)}, {o.text}({seats}))"
                for a, o in zip(actions, offers, strict=True)
            )
            out.add(f"{chosen}, pick = choose(S, ({', '.join(pairs)}))")
        else:
            out.add(f"picks = {offers[0].text}({seats})", "count = len(picks)")
            out.add(f"S[{CHOICES}] += count - 1", f"pick = picks[floor(next(S[{RANDOM}]) * count)]")
        return chosen

    def _effects(self, out: Lines, actions: list[Action], chosen: str, actor: str, player: str) -> None:
        for action in actions:
            test = f"if {chosen} is {self.module.constant(action)}:"
            with out.under(test) if actions[1:] else nullcontext():
                out.add(f"S[{self.layout.counters['action', action.name]}] += 1")
                self._do(out, action, self._take_apart(out, action, actor, player))

    def _take_apart(self, out: Lines, action: Action, actor: str, player: str) -> list[str]:
        """Nothing is told, and the seats keep the names that they have."""
        seats, picks = action.parameters[:2], action.parameters[2:]
        names = [self.expressions.bind(parameter) for parameter in picks]
        if names:
            out.add(f"{', '.join(names)} = pick")
        for parameter, name in zip(seats, (actor, player), strict=True):
            self.expressions.alias(parameter, name)
        return [actor, player, *names]
