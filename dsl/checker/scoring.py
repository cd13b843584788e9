"""Checks a `score` that is a term of the seat, and settles what the players are playing for."""

import re
from collections.abc import Iterator
from typing import Any

from ..base.source import Span
from ..model import fields, typed
from ..model.types import DECIMAL, PLAYER
from ..syntax import tree as syntax
from .context import Context, Definition, local_value
from .expressions.coercion import present
from .expressions.names import call_term
from .expressions.sizes import setting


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


def settle_the_goal(cx: Context, may_run_out: bool) -> None:
    """By how the game can end. If its steps run out, the highest score wins."""
    ruleset, ways = cx.ruleset, set(map(_way_to_win, cx.winners))
    ruleset.is_won_by_scores = "scores" in ways or may_run_out or ("leave", "game") in cx.used
    ruleset.names_winners = "named" in ways

    term = cx.terms.get("score")
    is_shared = term is not None and not re.search(r"\bseat\b", term.text.value)
    is_level = is_shared or (term is None and ("set", "score") not in cx.used)
    can_part_them = ruleset.names_winners or (ruleset.is_won_by_scores and not is_level)
    ruleset.is_cooperative = (is_shared or "all" in ways) and not can_part_them


def _way_to_win(winners: typed.Expression) -> str:
    match winners:
        case typed.Operation(name="highest_scorers" | "lowest_scorers"):
            return "scores"
        case typed.Operation(name="players"):
            return "all"
        case typed.Constant(value=()):
            return "nobody"
    return "named"


def rule_out_lowest_ends(cx: Context, body: typed.Body) -> None:
    """With `if misere: end ... won by lowest score`, the lowest wins only while that option is on."""
    if not cx.ruleset.lowest_ends or not any(_lowest_ends(body)):
        return
    for place, statement in enumerate(body, 1):
        if isinstance(statement, typed.If) and (holds := _by_options(cx, statement.test)) is not None:
            branches = statement.body, statement.otherwise
            taken, left = branches if holds else branches[::-1]
            has_ended = any(isinstance(each, typed.End) for each in taken)
            cx.ruleset.lowest_ends -= {*_lowest_ends(left + (body[place:] if has_ended else ()))}


def _lowest_ends(body: typed.Body) -> Iterator[Span]:
    for statement in body:
        match statement:
            case typed.End(winners=typed.Operation(name="lowest_scorers", span=span)):
                yield span
            case typed.If():
                yield from _lowest_ends(statement.body + statement.otherwise)
            case typed.For() | typed.While():
                yield from _lowest_ends(statement.body)


def _by_options(cx: Context, value: typed.Expression) -> Any:
    """What a simple test of the options comes to, or None."""
    match value:
        case typed.Constant():
            return value.value
        case typed.OptionValue(name=name):
            return setting(cx, name, cx.ruleset.options[name].default)
        case typed.Operation(name="not" | "=" | "!=" as name, operands=operands):
            known = [_by_options(cx, each) for each in operands]
            if None not in known:
                return not known[0] if name == "not" else (known[0] == known[1]) == (name == "=")
    return None
