"""Checks a `score` that is a term of the seat, in place of a variable that the steps keep."""

from ..model import fields, typed
from ..model.types import DECIMAL, PLAYER
from ..syntax import tree as syntax
from .context import Context, Definition, local_value
from .expressions.coercion import present
from .expressions.names import call_term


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
    ruleset.score = typed.Term((seat,), body)
    if ruleset.estimate is None:
        standing = cx.operation("negate", span, DECIMAL, body) if ruleset.lowest_wins else body
        ruleset.estimate = typed.Term((seat,), standing)
