"""Checks `chooses` and `may`."""

from ...base.diagnostics import Code
from ...base.source import Span
from ...model import typed
from ...model.ruleset import Action
from ...model.types import NONE, PLAYER, TEXT, TRUTH, Kind
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value, quote
from ..expressions.abilities import check_offer
from ..expressions.action_groups import offered
from ..expressions.coercion import as_players, present
from ..expressions.functions import check_binder

_PASSES = ("pass", "decline")
"""What a player types to turn down a `may`: the first of these that is no action of the ruleset's own."""


def check_choose(cx: Context, node: syntax.Choose, scope: Scope) -> typed.Choose:
    cx.traits.decides = cx.traits.decides or node.span
    actions: dict[str, tuple[typed.Expression, ...]] = {}
    for offer in offered(cx, node.actions):
        name = offer.name
        arguments = check_offer(cx, offer, scope, with_effect=True)
        if name.text in actions and arguments:
            cx.report.error(Code.DUPLICATE_NAME, offer.span, f'this choice offers "{name.text}" already')
        actions[name.text] = arguments
        if node.sealed and name.text in cx.asked_again:
            message = f'"{name.text}" has "choose again", so it cannot be chosen at once'
            cx.report.error(Code.WRONG_PLACE, name.span, message)
    who = cx.expression(node.who, scope)
    if who.kind is Kind.LIST and not node.sealed:
        hint = 'write "for seat in ...: seat chooses ...", or "... choose ... at once"'
        hint = 'write "first seat of ... may ..."' if isinstance(node, syntax.May) else hint
        who = cx.fail(
            Code.WRONG_TYPE, who.span, f"{quote(who.span)} is {who.type}, but one player chooses", hint
        )
    who = as_players(cx, who) if node.sealed else present(cx, cx.coerce(who, PLAYER))
    whom = present(cx, cx.value(node.whom, scope, PLAYER)) if node.whom else None
    return typed.Choose(node.span, who, whom, actions, node.if_able, node.sealed)


def check_may(cx: Context, node: syntax.May, scope: Scope) -> tuple[typed.Body, typed.Expression]:
    """What is done, and then whether a seat acted. The seat of `first NAME of` is entered in `scope`."""
    span = node.span
    if node.among is None:
        choice, acted = _optional(cx, node, scope)
        return (choice,), acted
    cx.refuse_hiding(node.among.name)
    binder, inner = check_binder(cx, node.among, scope)
    choice, acted = _optional(cx, node, inner)
    nobody = typed.Constant(span, NONE, None)
    taker = local_value(typed.Local(binder.local.name, PLAYER.or_none(), named_at=node.among.name.span), span)
    scope.locals[binder.local.name] = taker.local
    stop = typed.If(span, acted, (typed.Assign(span, taker, choice.who), typed.Leave(span, None)))
    asking = typed.Assign(span, taker, nobody, declares=True), typed.For(span, binder, (choice, stop))
    return asking, cx.operation("!=", span, TRUTH, taker, nobody)


def _optional(cx: Context, node: syntax.May, scope: Scope) -> tuple[typed.Choose, typed.Expression]:
    choice = check_choose(cx, node, scope)
    choice.acted = typed.Local("acted", TRUTH)
    choice.actions[_pass(cx, node.span)] = ()
    return choice, local_value(choice.acted, node.span)


def _pass(cx: Context, span: Span) -> str:
    ruleset = cx.ruleset
    name = next((name for name in _PASSES if name not in cx.action_entries), "")
    if not name:
        message = '"may" has a pass of its own, but both "pass" and "decline" are your actions'
        cx.report.error(Code.DUPLICATE_NAME, span, message, "give one of them another name")
    elif ruleset.passing is None:
        seats = actor, player = typed.Local("actor", PLAYER), typed.Local("player", PLAYER)
        say = typed.Sentence(span, TEXT, (typed.Placeholder(local_value(player, span)), " passes."))
        about, effect = "Let this chance go by.", typed.Routine(name, span, seats, ())
        ruleset.passing = Action(
            name, span, about, actor, player, (), (), (), (), say, "", False, None, effect
        )
        ruleset.actions[name] = ruleset.passing
    return name
