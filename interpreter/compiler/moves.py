"""Lowers the statements that handle cards. The commonest are written out in a build that keeps no events."""

from contextlib import nullcontext

from ...dsl import typed
from ...dsl.types import Kind
from ..handling import Handling
from ..primitives import STEP
from .code import Lines
from .expressions import Expressions

EVENT = 12 * STEP
"""What an event costs. Every build pays it, so that they meet the limit on work alike."""


class Moves:
    """Writes one statement at a time into `Lines`."""

    def __init__(self, expressions: Expressions, handling: Handling) -> None:
        self.expressions, self.handling = expressions, handling
        self.layout, self.module = expressions.layout, expressions.module
        self.cards = len(expressions.ruleset.cards)

    def write(self, out: Lines, node: typed.Handle) -> None:
        out.cost += EVENT + self.cards // 4
        flags = [f"{flag}=True" for flag, is_on in node.flags.items() if is_on]
        operands = [self._paid(out, node.verb, *each) for each in enumerate(node.operands)]
        match None if flags or self.expressions.traced else node.verb, node.operands:
            case "move_card", (card, _):
                self._move_card(out, card, *operands)
            case "move_zone", _:
                out.add(f"source = {operands[0]}", f"zone = {operands[1]}", "pile = S[source]")
                with out.under("if pile:"):
                    out.add("S[source] = []", "S[zone] += pile")
                    self._note_arrival(out, several=True)
            case "show_zones", (
                typed.Operation(name="single", operands=(typed.ZoneValue() as zone,)),
                typed.Operation(name="players"),
            ):
                out.add(f"S[{self.layout.sight} + {self._again(zone)}] = {self.layout.everyone}")
            case _:
                out.add(f"{node.verb}({', '.join(['S', *operands, *flags])})")

    def _again(self, node: typed.Expression) -> str:
        """Part of an operand that has been paid for."""
        return self.expressions.compile(node).text

    def _paid(self, out: Lines, verb: str, place: int, node: typed.Expression) -> str:
        """An operand, after paying for the cards that it stands for."""
        text = out.use(self.expressions.compile(node))
        if node.kind is Kind.LIST and node.type.item.kind in (Kind.CARD, Kind.ZONE):
            each = EVENT + self.cards // 2 * (node.type.item.kind is Kind.ZONE)
            return f"charge(S, {text}, {each if verb != 'arrange' else STEP})"
        if node.kind is Kind.ZONE and place == 0:
            out.cost += self.cards * STEP + len(self.layout.zones) * (verb == "gather")
        return text

    def _move_card(self, out: Lines, node: typed.Expression, card: str, zone: str) -> None:
        match node:
            case typed.Operation(name="last", operands=(typed.Operation(name="cards", operands=(source,)),)):
                out.add(f"source = {self._again(source)}", f"zone = {zone}")
                test, lift = "if S[source]:", ["card = S[source].pop()"]
            case _:
                out.add(f"card = {card}", f"zone = {zone}")
                test, lift = (
                    "if card is not None:",
                    [f"source = S[{self.layout.where} + card]", "S[source].remove(card)"],
                )
        with out.under(test) if node.type.optional else nullcontext():
            out.add(*lift, "S[zone].append(card)")
            self._note_arrival(out, several=False)

    def _note_arrival(self, out: Lines, several: bool) -> None:
        """Keeps the books for `card`, or for each of `pile`, that has gone from `source` to `zone`."""
        layout, handling = self.layout, self.handling
        each = "for card in pile: " if several else ""
        out.add(f"{each}S[{layout.where} + card] = zone")
        if handling.tracks_showing:
            out.add(f"{each}S[{layout.shown} + card] = 0")
        if handling.tracks_origin:
            with out.under(f"if owner := {self.module.constant(handling.owners)}[source]:"):
                out.add(f"{each}S[{layout.origin} + card] = owner")
