"""Checks an action: its picks and rules first, and its effect only where it is chosen."""

from dataclasses import replace
from itertools import chain

from ..base.diagnostics import Code
from ..base.source import Text
from ..model import fields, typed
from ..model.document import Mapping
from ..model.options import TRUTHS
from ..model.ruleset import Action, MenuNote, Requirement
from ..model.types import NOTHING, NUMERIC, PLAYER, TEXT, UNKNOWN, WORDY, Kind
from ..syntax import tree as syntax
from ..syntax.indentation import parse_steps
from ..syntax.parser import parse_expression, parse_sentence
from .context import Context, Scope, quote
from .declarations import whole_number
from .expressions.coercion import as_list
from .expressions.meanings import check_sentence
from .lints.zones_as_cards import warn_of_picking_zones
from .multisets import by_multisets, in_typing_order

_PICKABLE = WORDY | NUMERIC | {Kind.CARD, Kind.ZONE, Kind.RULE, Kind.TRUTH, Kind.NOTHING, Kind.UNKNOWN}


def check_action(cx: Context, name: syntax.Name, with_effect: bool) -> Action | None:
    if (passing := cx.ruleset.passing) and name.text == passing.name and not with_effect:
        return passing
    if name.text not in cx.action_entries:
        hint = "it is a step: write its name alone" if name.text in cx.steps else ""
        cx.no_such("action", name.text, name.span, chain(cx.action_entries, cx.action_groups), hint)
        return None
    key, entry = cx.action_entries[name.text]
    action = cx.once(f'the action "{name.text}"', name.span, lambda: _legality(cx, key, entry))
    if action and with_effect:
        cx.used.add(("action", name.text))
        label = f'the "do" of "{name.text}"'
        action.effect = cx.once(label, name.span, lambda: _effect(cx, action, entry), routine=name.text)
    return action


def _legality(cx: Context, key: Text, entry: Mapping) -> Action:
    actor, player = typed.Local("actor", PLAYER), typed.Local("player", PLAYER)
    parameters = cx.action_parameters.get(key.value, ())
    for each in parameters:
        if each.text in ("actor", "player"):
            cx.report.error(Code.DUPLICATE_NAME, each.span, f'every action has "{each.text}" already')
    # What nothing offers is given nothing, and that fits everywhere.
    nothing = tuple(typed.Local(each.text, NOTHING, named_at=each.span) for each in parameters)
    given = cx.given.setdefault(key.value, nothing)
    scope = Scope().inner(actor, player, *given)
    picks = []
    for name, text in fields.texts(entry, "pick"):
        if name.value in scope.locals:
            which = "every" if name.value in ("actor", "player") else "this"
            cx.report.error(Code.DUPLICATE_NAME, name.span, f'{which} action has "{name.value}" already')
        cx.is_name(name.value, name.span)
        picks.append(_pick(cx, name, text, scope))
        scope.locals[name.value] = picks[-1].local

    def requirements(section: str) -> tuple[Requirement, ...]:
        return tuple(_requirement(cx, *each, scope) for each in fields.mappings(entry, section))

    last_resort = fields.text(entry, "last_resort")
    patience = None
    if last_resort and last_resort.value not in TRUTHS:
        patience = whole_number(cx, last_resort, "true, or a number of decisions", least=1)
    action = cx.ruleset.actions[key.value] = Action(
        key.value,
        key.span,
        fields.string(entry, "about"),
        actor,
        player,
        tuple(picks),
        requirements("requires"),
        requirements("if_able"),
        requirements("may_always"),
        say=None,
        seen_by=fields.string(entry, "seen_by"),
        last_resort=bool(last_resort and TRUTHS.get(last_resort.value, True)),
        patience=patience,
        given=given,
    )
    return action


def _pick(cx: Context, name: Text, text: Text, scope: Scope) -> typed.Binder:
    source = as_list(cx, cx.expression(parse_expression(text, cx.report), scope))
    warn_of_picking_zones(cx, name.value, source)
    item = source.type.item
    if ordered := in_typing_order(cx, source):
        source, item = ordered, ordered.type.item
    elif item.kind not in _PICKABLE and not item.is_cards and item.element not in (NOTHING, UNKNOWN):
        message = f"{quote(source.span)} is {source.type}, which a player cannot pick from"
        cx.report.error(Code.WRONG_TYPE, source.span, message, "pick cards, players, zones, numbers or words")
        item = UNKNOWN
    if item.is_cards and cx.ruleset.likenesses:
        source = by_multisets(source)
    if item.kind in WORDY and item.words:
        item = replace(item, closed=True)
        cx.words.update(word for word in item.words if isinstance(word, str))
    return typed.Binder(typed.Local(name.value, item.or_none(False), named_at=name.span), source)


def _requirement(cx: Context, key: Text, entry: Mapping, scope: Scope) -> Requirement:
    def test(name: str) -> typed.Expression | None:
        text = fields.text(entry, name)
        return cx.test(parse_expression(text, cx.report), scope) if text else None

    allowed = typed.Local("allowed", TEXT)
    say = check_sentence(
        cx, parse_sentence(fields.text(entry, "say") or key, cx.report), scope.inner(allowed)
    )
    rule = test("rule") or typed.Constant(key.span, UNKNOWN, None)
    return Requirement(key.value, key.span, test("when"), rule, say, allowed)


def _menu_note(cx: Context, key: Text, entry: Mapping, scope: Scope) -> MenuNote:
    when = fields.text(entry, "when")
    say = check_sentence(cx, parse_sentence(fields.text(entry, "say") or key, cx.report), scope)
    return MenuNote(cx.test(parse_expression(when, cx.report), scope) if when else None, say)


def _effect(cx: Context, action: Action, entry: Mapping) -> typed.Routine:
    scope = Scope(action=action.name).inner(*action.parameters, *action.given)
    if say := fields.text(entry, "say"):
        action.say = check_sentence(cx, parse_sentence(say, cx.report), scope)
    action.menu_notes = tuple(_menu_note(cx, *each, scope) for each in fields.mappings(entry, "menu_notes"))
    steps = fields.text(entry, "do")
    body = cx.body(parse_steps(steps, cx.report, cx.steps), scope) if steps else ()
    return typed.Routine(action.name, action.span, (*action.parameters, *action.given), body)
