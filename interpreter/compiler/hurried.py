"""Compiles a game that random bots play from start to end without a stop.

Nothing has to be resumed, so every step is a plain Python function and each decision is made on the spot.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from ...dsl import typed
from ...dsl.limits import MAX_LEGAL_ACTIONS
from ...dsl.model import Action
from ..choosing import draw, willing
from ..handling import Handling
from ..layout import ACTOR, AGAIN, FUEL, PLAYER, STALLED, State
from ..primitives import FULL_TANK, too_many_actions
from .code import Lines
from .expressions import Expressions
from .flow import Flow
from .shapes import Shapes
from .statements import Exits

RANDOM, CHOICES = ACTOR, PLAYER
"""Nobody is ever asked, so these slots are free for the source of random numbers and the count of choices."""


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
    state[CHOICES] += count
    if has_last_resort:
        offers = [offers[place] for place in willing([action for action, _ in offers], state[STALLED])]
    return draw(offers, next(state[RANDOM]))


class _NeverStopping(Shapes):
    def decides(self, body: typed.Body) -> bool:
        return False


class HurriedFlow(Flow):
    """Makes the very choices that `Machine.random_choice` would. With no legal action it just fails."""

    def __init__(self, expressions: Expressions, handling: Handling) -> None:
        super().__init__(expressions, handling)
        self._shapes = _NeverStopping(self.ruleset)
        self.module.namespace.update(choose=choose, next=next)

    def statement(self, out: Lines, node: typed.Statement, exits: Exits) -> None:
        if not isinstance(node, typed.Choose):
            super().statement(out, node, exits)
            return
        self.begin(out, node.span)
        actions = [self.ruleset.actions[name] for name in node.actions]
        (self._at_once if node.sealed else self._in_turn)(out, node, actions)

    def _in_turn(self, out: Lines, node: typed.Choose, actions: list[Action]) -> None:
        actor = player = self.module.name("v")
        out.add(f"{actor} = {self.value(out, node.who)}")
        if node.whom:
            player = self.module.name("v")
            out.add(f"{player} = {self.value(out, node.whom)}")
        may_repeat = any(map(self._shapes.asks_again, actions))
        with out.under("while True:") if may_repeat or node.if_able else nullcontext():
            self._pick(out, node, actions, f"S, {actor}, {player}", unable="break")
            self._effects(out, actions, actor, player)
            if may_repeat or node.if_able:
                out.add(f"if not S[{AGAIN}]: break", f"S[{AGAIN}] = False")

    def _at_once(self, out: Lines, node: typed.Choose, actions: list[Action]) -> None:
        seat, envelopes = self.module.name("v"), self.module.name("v")
        out.add(f"{envelopes} = []")
        with out.under(f"for {seat} in sorted(set({self.value(out, node.who)})):"):
            self._pick(out, node, actions, f"S, {seat}, {seat}", unable="continue")
            out.add(f"{envelopes}.append(({'action' if actions[1:] else None}, {seat}, pick))")
        with out.under(f"for action, {seat}, pick in {envelopes}:"):
            self._effects(out, actions, seat, seat)

    def _pick(self, out: Lines, node: typed.Choose, actions: list[Action], seats: str, unable: str) -> None:
        """Sets `pick`, and if there are several actions also `action`."""
        offers = [self.offers.offer(action.name) for action in actions]
        if node.if_able:
            out.add(f"if not ({' or '.join(f'{out.use(offer)}({seats})' for offer in offers)}): {unable}")
        self._note_progress(out)
        out.add(f"S[{FUEL}] = {FULL_TANK}")
        if actions[1:]:
            pairs = (
                f"({self.module.constant(a)}, {o.text}({seats}))"
                for a, o in zip(actions, offers, strict=True)
            )
            out.add(f"action, pick = choose(S, ({', '.join(pairs)}))")
        elif not (actions[0].picks or actions[0].requires or actions[0].if_able):
            out.add(f"S[{CHOICES}] += 1", f"next(S[{RANDOM}])", "pick = ()")
        else:
            out.add(f"picks = {offers[0].text}({seats})", "count = len(picks)", f"S[{CHOICES}] += count")
            out.add(f"pick = picks[floor(next(S[{RANDOM}]) * count)]")

    def _effects(self, out: Lines, actions: list[Action], actor: str, player: str) -> None:
        for action in actions:
            with out.under(f"if action is {self.module.constant(action)}:") if actions[1:] else nullcontext():
                out.add(f"S[{self.layout.counters['action', action.name]}] += 1")
                self._do(out, action, self._take_apart(out, action, actor, player))
