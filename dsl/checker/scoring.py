"""Checks a `score` that is a term of the seat, in place of a variable that the steps keep."""

from ..model import fields, typed
from ..model.parts import nodes
from ..model.types import DECIMAL, PLAYER, Kind
from ..syntax import tree as syntax
from .context import Context, Definition, local_value
from .expressions.coercion import present
from .expressions.names import call_term

_ASKING_AFTER_A_CARD = ("zone", "reversed", "played_from", "above", "below")


def declare_score(cx: Context) -> None:
    root = cx.ruleset.document.root
    if text := fields.text(root, "score"):
        span = root.keys["score"].span
        cx.terms["score"] = Definition(syntax.Name(span, "score"), (syntax.Name(span, "seat"),), text)


def check_score(cx: Context) -> None:
    if (definition := cx.terms.get("score")) is None:
        return
    ruleset, span, seat = cx.ruleset, definition.text.span, typed.Local("seat", PLAYER)
    body = present(cx, cx.coerce(call_term(cx, definition, [local_value(seat, span)], span), DECIMAL))
    ruleset.score, ruleset.is_score_open = typed.Term((seat,), body), _is_open(cx, body)
    if ruleset.estimate is None:
        standing = cx.operation("negate", span, DECIMAL, body) if ruleset.lowest_wins else body
        ruleset.estimate = typed.Term((seat,), standing)


def _is_open(cx: Context, score: typed.Expression) -> bool:
    """It errs one way only: what it calls open rests on nothing that a seat may not see."""
    ruleset = cx.ruleset
    names_cards = asks_after_cards = False
    for node in nodes(score, through_terms=True):
        match node:
            case typed.Can() | typed.RuleField() | typed.MatchingRule():
                return False
            case typed.ZoneValue(name=name):
                if ruleset.zones[name].seen_by != "everyone" or ("phrase", "only") in cx.used:
                    return False
            case typed.StateValue(name=name):
                variable = ruleset.variables[name]
                if variable.seen_by != "everyone" or node.type.innermost.kind is Kind.ZONE:
                    return False
                asks_after_cards |= bool(variable.family and variable.family.per == "card")
            case typed.Operation(name=name):
                asks_after_cards |= name in _ASKING_AFTER_A_CARD
        # A card that comes from no open zone may lie anywhere.
        if isinstance(node, typed.Constant | typed.StateValue):
            names_cards |= node.type.innermost.kind is Kind.CARD
    return not (names_cards and asks_after_cards)
