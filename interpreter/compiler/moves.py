"""Lowers the statements that handle cards. The commonest are written out in a build that keeps no events."""

from contextlib import nullcontext

from ...dsl.model import typed
from ...dsl.model.types import Kind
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
                self._move_zone(out, *operands)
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

    def _move_zone(self, out: Lines, source: str, zone: str) -> None:
        source, zone = _named(out, "source", source), _named(out, "zone", zone)
        with out.under(f"if pile := S[{source}]:"):
            out.add(f"S[{source}] = []", f"S[{zone}] += pile")
            self._note_arrival(out, "card", source, zone, "for card in pile: ")

    def _move_card(self, out: Lines, node: typed.Expression, card: str, zone: str) -> None:
        match node:
            case typed.Operation(name="last", operands=(typed.Operation(name="cards", operands=(pile,)),)):
                source, zone = _named(out, "source", self._again(pile)), _named(out, "zone", zone)
                with out.under(f"if pile := S[{source}]:"):
                    out.add("card = pile.pop()", f"S[{zone}].append(card)")
                    self._note_arrival(out, "card", source, zone)
            case _:
                card, zone = _named(out, "card", card), _named(out, "zone", zone)
                source = f"S[{self.layout.where} + {card}]"
                with out.under(f"if {card} is not None:") if node.type.optional else nullcontext():
                    source = _named(out, "source", source) if self.handling.tracks_origin else source
                    out.add(f"S[{source}].remove({card})", f"S[{zone}].append({card})")
                    self._note_arrival(out, card, source, zone)

    def _note_arrival(self, out: Lines, card: str, source: str, zone: str, each: str = "") -> None:
        """Keeps the books for a card that has gone from `source` to `zone`."""
        layout, handling = self.layout, self.handling
        out.add(f"{each}S[{layout.where} + {card}] = {zone}")
        if handling.tracks_showing:
            out.add(f"{each}S[{layout.shown} + {card}] = 0")
        if handling.tracks_origin and not (source.isdigit() and handling.owners[int(source)] is None):
            with out.under(f"if owner := {self.module.constant(handling.owners)}[{source}]:"):
                out.add(f"{each}S[{layout.origin} + {card}] = owner")


def _named(out: Lines, name: str, value: str) -> str:
    """A value that is worked out now and used several times."""
    if value.isdigit() or value.isidentifier():
        return value
    out.add(f"{name} = {value}")
    return name
