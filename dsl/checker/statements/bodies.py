"""Checks the statements of a step."""

from dataclasses import replace
from itertools import chain

from ...base.diagnostics import Code
from ...base.source import Span
from ...model import typed
from ...model.types import (
    CARD,
    DECIMAL,
    NUMBER,
    NUMERIC,
    PLAYERS,
    RULE,
    TEXT,
    TRUTH,
    UNKNOWN,
    Kind,
    Type,
    join,
    list_of,
)
from ...syntax import tree as syntax
from ..context import Context, Definition, Scope, kept_type, local_value, quote
from ..effects import moment_steps
from ..expressions.coercion import blanks_as_zero, fit_to_keep, present
from ..expressions.functions import check_binder
from ..expressions.names import check_argument, is_declared
from ..expressions.operators import combine
from ..expressions.rule_fields import field_type
from ..resources import within_bounds
from ..scoring import rule_out_lowest_ends
from .cards import audience, check_burial, check_card_statement
from .choices import check_choose, check_may
from .insertions import with_insertions
from .passing import check_moves_at_once, warn_of_passing_in_turn
from .results import check_give, check_outcome, check_test, refuse_leaving_without_result, settle_result
from .rolls import check_roll
from .swaps import check_swap


class _Told(Exception):
    """A `let` that started from an empty list turns out to hold more, so its body is checked again."""

    def __init__(self, local: typed.Local, type: Type) -> None:
        self.local, self.type = local, type


def check_body(cx: Context, statements: syntax.Body, scope: Scope) -> typed.Body:
    def check() -> typed.Body:
        told: dict[str, Type] = {}
        while True:
            inner = scope.inner(told=told)
            try:
                return tuple(checked for each in statements for checked in _statement(cx, each, inner))
            except _Told as news:
                if news.local not in inner.locals.maps[0].values():
                    raise
                told[news.local.name] = news.type

    body = cx.nested("steps", statements[0].span, check) if statements else ()
    rule_out_lowest_ends(cx, body)
    return body


def run_step(
    cx: Context, definition: Definition, arguments: list[typed.Expression], span: Span
) -> typed.Routine | None:
    def check(parameters: tuple[typed.Local, ...]) -> typed.Routine:
        name = definition.name
        outer, cx.gives[name.text] = cx.gives.get(name.text, {}), {}
        body = cx.body(cx.parsed_steps(definition), Scope(step=name.text).inner(*parameters))
        gives, cx.gives[name.text] = cx.gives[name.text], outer
        routine = typed.Routine(name.text, name.span, parameters, body, is_step=True)
        routine.gives = settle_result(cx, routine, gives, cx.assumed_result())
        for lines in definition.after if gives else ():
            message = f'"{name.text}" ends by giving a result, so nothing can come after it'
            cx.report.error(Code.WRONG_PLACE, lines.name.span, message)
        return with_insertions(routine, definition, lambda each, given: run_step(cx, each, given, span))

    return cx.instance("step", definition, arguments, span, check, is_routine=True)


def _statement(cx: Context, node: syntax.Statement, scope: Scope) -> typed.Body:
    span = node.span
    cx.count_parts(1, span)
    match node:
        case syntax.If(_, test, body, otherwise):
            inner = scope.inner()
            first, holds = check_test(cx, test, inner)
            return *first, typed.If(span, holds, cx.body(body, inner), cx.body(otherwise, scope))
        case syntax.For(_, written, body):
            cx.refuse_hiding(written.name)
            binder, inner = check_binder(cx, written, scope)
            if node.at_once:
                return check_moves_at_once(cx, node, binder, inner)
            warn_of_passing_in_turn(cx, node)
            return (typed.For(span, binder, cx.body(body, replace(inner, in_loop=True))),)
        case syntax.Repeat():
            return (_repeat(cx, node, scope),)
        case syntax.May():
            return check_may(cx, node, scope)[0]
        case syntax.Choose():
            return (check_choose(cx, node, scope),)
        case syntax.Unary() | syntax.Binary():
            cx.report.error(Code.SYNTAX, span, "a test does not stand alone", 'write "if ...:" before it')
            return ()
        case syntax.Give():
            return check_give(cx, node, scope)
        case syntax.ChooseAgain():
            if scope.action is None:
                cx.report.error(Code.WRONG_PLACE, span, '"choose again" belongs in an action\'s "do"')
            else:
                cx.asked_again.add(scope.action)
            return (typed.ChooseAgain(span),)
        case syntax.Run():
            return _run(cx, span, node.step, scope)
        case syntax.Do():
            return _do(cx, span, node.changes, scope)
        case syntax.Assign():
            return _assign(cx, span, node.target, node.value, scope)
        case syntax.Adjust():
            found = _target(cx, node.target, scope)
            first, amount = check_outcome(cx, node.amount, scope.inner(), found and found[1])
            amount = blanks_as_zero(cx, amount) if found and found[1].kind in NUMERIC else amount
            return (
                first + _store(cx, span, *found, combine(cx, node.sign, found[0], amount, span))
                if found
                else ()
            )
        case syntax.Swap():
            return check_swap(cx, node, scope)
        case syntax.Reset():
            return _reset(cx, node, scope)
        case syntax.Let():
            return _let(cx, span, node.name, node.value, scope)
        case syntax.Roll():
            rolling, keeping = check_roll(cx, node, scope)
            return *rolling, *_statement(cx, keeping, scope)
        case syntax.Leave():
            return _leave(cx, span, node.step, scope)
        case syntax.Say(_, text, to):
            seats = audience(cx, to, scope) if to else cx.operation("players", span, PLAYERS)
            return (typed.Say(span, cx.value(text, scope, TEXT), seats),)
        case syntax.End(_, reason, who):
            if who is None:
                cx.ruleset.has_draws = True
                nobody = typed.Constant(span, PLAYERS, ())
                return (typed.End(span, cx.value(reason, scope, TEXT), nobody, is_draw=True),)
            winners = best_score(cx, who) if isinstance(who, syntax.BestScore) else audience(cx, who, scope)
            cx.winners.append(winners)
            return (typed.End(span, cx.value(reason, scope, TEXT), winners),)
        case syntax.InvalidLine(_, name):
            if name:
                scope.locals[name] = typed.Local(name, UNKNOWN, changeable=True)
            return ()
    if isinstance(node, syntax.Move) and node.under:
        return check_burial(cx, node, node.under, scope)
    handle = check_card_statement(cx, node, scope)  # for which mypy lets only the card statements be left
    cx.ruleset.operations.update([handle.verb, *(flag for flag, is_set in handle.flags.items() if is_set)])
    return (handle,)


def _repeat(cx: Context, node: syntax.Repeat, scope: Scope) -> typed.Statement:
    span, scope, always = node.span, scope.inner(), typed.Constant(node.span, TRUTH, True)
    first, test = check_test(cx, node.test, scope) if node.test else ((), always)
    body = cx.body(node.body, replace(scope, in_loop=True))
    if first:
        return typed.While(span, always, (*first, typed.If(span, test, body, (typed.Leave(span, None),))))
    if node.times is None:
        return typed.While(span, test, body)
    ends = typed.Constant(span, NUMBER, 1), cx.value(node.times, scope, NUMBER)
    rounds = cx.operation("range", span, list_of(NUMBER), *ends)
    return typed.For(span, typed.Binder(typed.Local("round", NUMBER), rounds), body)


def _run(cx: Context, span: Span, node: syntax.Expression, scope: Scope) -> typed.Body:
    name, written = (node.name, node.arguments) if isinstance(node, syntax.Call) else (node, ())
    if not isinstance(name, syntax.Name):
        hint = 'to change a variable, write "set NAME to VALUE"'
        cx.report.error(Code.SYNTAX, span, f"{quote(span)} is a value, and does nothing", hint)
        return ()
    arguments = [check_argument(cx, argument, scope) for argument in written]
    if name.text not in cx.steps:
        is_action = name.text in cx.action_entries
        hint = f'it is an action: write "SEAT chooses {name.text}"' if is_action else ""
        cx.no_such("step", name.text, name.span, [] if is_action else cx.steps, hint)
        return ()
    routine = run_step(cx, cx.steps[name.text], arguments, span)
    return (typed.Run(span, routine, tuple(arguments)),) if routine else ()


def _do(cx: Context, span: Span, node: syntax.Expression, scope: Scope) -> typed.Body:
    if isinstance(node, syntax.Attribute | syntax.Moment) and (moment := cx.moments.get(node.name.text)):
        subject, written = cx.expression(node.subject, scope), getattr(node, "arguments", ())
        if subject.kind is Kind.CARD and moment.type is None:
            return moment_steps(
                cx, moment, [subject, *(check_argument(cx, each, scope) for each in written)], span
            )
    changes = cx.expression(node, scope)
    if isinstance(node, syntax.Attribute) and changes.kind is Kind.CHANGES:
        field_type(cx, node.name.text, node.name.span)
        return (typed.DoChanges(span, cx.value(node.subject, scope, RULE), node.name.text),)
    if changes.kind not in (Kind.UNKNOWN, Kind.NOTHING):
        message = '"do" takes a rule\'s changes, such as "rule.move", or a card\'s moment of steps'
        cx.report.error(Code.WRONG_TYPE, node.span, message)
    return ()


def _target(
    cx: Context, node: syntax.Expression, scope: Scope
) -> tuple[typed.LocalValue | typed.StateValue, Type] | None:
    if isinstance(node, syntax.Name) and not is_declared(cx, node.text, scope):
        hint = f'declare it in "state", or start it with "let {node.text[:60]} be ..."'
        cx.no_such("variable", node.text, node.span, chain(scope.locals, cx.ruleset.variables), hint)
        return None
    target = cx.expression(node, scope)
    if isinstance(target, typed.LocalValue) and target.local.changeable:
        return target, target.type
    if isinstance(target, typed.StateValue):
        variable = cx.ruleset.variables[target.name]
        if target.key or not variable.family:
            return target, variable.type
        message = f'there is one "{target.name}" per {variable.family.per}'
        cx.report.error(Code.WRONG_TYPE, node.span, message, "say which in [ ]")
    elif isinstance(target, typed.Row) and isinstance(target.item, typed.StateValue):
        message = f'"{target.item.name}" takes two keys'
        cx.report.error(Code.WRONG_TYPE, node.span, message, "say which in a second [ ]")
    elif target.kind is not Kind.UNKNOWN:
        hint = 'cards move with "⇒"' if target.kind is Kind.ZONE else 'only "state" and "let" names can'
        if isinstance(target, typed.LocalValue) and _says_no_type(target.type):
            hint = 'its first value does not tell what it holds: declare it in "state"'
        cx.report.error(Code.WRONG_PLACE, node.span, f"{quote(node.span)} cannot be changed", hint)
    return None


def _store(
    cx: Context, span: Span, target: typed.LocalValue | typed.StateValue, type: Type, value: typed.Expression
) -> typed.Body:
    if isinstance(target, typed.LocalValue) and type.innermost.kind is Kind.NOTHING:
        wider = join(type, value.type)
        if wider is None:
            value = cx.fail(
                Code.WRONG_TYPE, value.span, f"{quote(value.span)} is {value.type}, beside {type}"
            )
        elif wider != type:
            raise _Told(target.local, wider)
    if isinstance(target, typed.LocalValue) and type.kind in (Kind.CARD, Kind.ZONE, Kind.RULE):
        type = type.or_none()
    if isinstance(target, typed.StateValue):
        cx.used.add(("set", target.name))
    value = cx.coerce(value, type)
    if isinstance(target, typed.StateValue):
        _refuse_score(cx, target)
        _refuse_marking_copies(cx, target)
        value = within_bounds(cx, cx.ruleset.variables[target.name], value)
    return (typed.Assign(span, target, fit_to_keep(cx, value, type)),)


def _assign(
    cx: Context, span: Span, node: syntax.Expression, written: syntax.Expression, scope: Scope
) -> typed.Body:
    if isinstance(node, syntax.Attribute) and node.name.text == "reversed":
        card = present(cx, cx.value(node.subject, scope, CARD))
        return (typed.Handle(span, "set_reversed", (card, cx.test(written, scope))),)
    found = _target(cx, node, scope)
    first, value = check_outcome(cx, written, scope.inner(), found and found[1])
    return first + _store(cx, span, *found, value) if found else ()


def _reset(cx: Context, node: syntax.Reset, scope: Scope) -> typed.Body:
    resets: list[typed.Statement] = []
    for target in (cx.expression(operand, scope) for operand in node.targets):
        if isinstance(target, typed.StateValue):
            _refuse_score(cx, target)
            resets.append(typed.Reset(node.span, target))
        elif isinstance(target, typed.Row) and isinstance(target.item, typed.StateValue):
            resets.append(typed.For(node.span, target.binders[0], (typed.Reset(node.span, target.item),)))
        elif target.kind is not Kind.UNKNOWN:
            message = f'{quote(target.span)} is not in "state", so it cannot be reset'
            cx.report.error(Code.WRONG_PLACE, target.span, message)
    return tuple(resets)


def _refuse_score(cx: Context, target: typed.StateValue) -> None:
    if target.name == "score" and "score" in cx.terms:
        message = 'the score follows from "score:", so it cannot be changed'
        cx.report.error(
            Code.WRONG_PLACE, target.span, message, "keep these points in a variable, and add that there"
        )


def _refuse_marking_copies(cx: Context, target: typed.StateValue) -> None:
    """Where only some cards are alike, which card it is shows only in play."""
    family, cards = cx.ruleset.variables[target.name].family, cx.ruleset.cards
    if family and family.per == "card" and not cx.lacks_cards and cards and all(c.is_alike for c in cards):
        message = f'every card is one of alike copies, so none can have a "{target.name}" of its own'
        hint = 'take "alike" off those that need it, or keep the marked ones in a zone of their own'
        cx.report.error(Code.WRONG_PLACE, target.span, message, hint)


def _says_no_type(type: Type) -> bool:
    return type.kind is Kind.NONE or Kind.NOTHING in (type.kind, type.item.kind)


def _let(cx: Context, span: Span, name: syntax.Name, written: syntax.Expression, scope: Scope) -> typed.Body:
    cx.refuse_hiding(name)
    if name.text in scope.locals:
        message = f'"{name.text}" has a value already'
        cx.report.error(Code.DUPLICATE_NAME, name.span, message, f'write "set {name.text} to"')
    first, value = check_outcome(cx, written, scope.inner())
    if name.text in scope.told:
        value = cx.coerce(value, scope.told[name.text])
    type = kept_type(scope.told.get(name.text, value.type))
    is_blank = type.kind is Kind.NONE or (isinstance(written, syntax.ListOf) and not written.items)
    changeable = not is_blank and Kind.TEXT not in (type.kind, type.item.kind)
    local = scope.locals[name.text] = typed.Local(name.text, type, changeable, name.span)
    return *first, typed.Assign(span, local_value(local, name.span), value, declares=True)


def _leave(cx: Context, span: Span, name: syntax.Name, scope: Scope) -> typed.Body:
    if name.text == "loop" and name.text not in cx.steps:
        if not scope.in_loop:
            hint = 'put the loop in a step of its own, and "leave" that step by its name'
            cx.report.error(Code.WRONG_PLACE, span, "there is no loop here to leave", hint)
        return (typed.Leave(span, None),)
    if name.text not in cx.steps:
        if name.text in (scope.action, scope.moment):
            return (typed.Leave(span, name.text, is_own=True),)
        if name.text in cx.action_entries or name.text in cx.moments:
            message = f'"{name.text}" is not a step, so only its own lines can leave it'
            cx.report.error(Code.WRONG_PLACE, span, message, "put its lines in a step, and leave that")
        else:
            own = filter(None, (scope.action, scope.moment))
            hint = "".join(f'to stop here, write "leave {each}"' for each in own)
            cx.no_such("step", name.text, name.span, [*cx.steps, "loop"], hint)
        return (typed.Leave(span, name.text),)
    refuse_leaving_without_result(cx, cx.steps[name.text], span)
    cx.used.add(("leave", name.text))
    if name.text != scope.step:
        cx.ruleset.left_from_afar.add(name.text)
    return (typed.Leave(span, name.text),)


def best_score(cx: Context, node: syntax.BestScore) -> typed.Expression:
    if node.lowest:
        cx.ruleset.lowest_ends.add(node.span)
    scores = typed.StateValue(node.span, list_of(DECIMAL), "score", None)
    return cx.operation("lowest_scorers" if node.lowest else "highest_scorers", node.span, PLAYERS, scores)
