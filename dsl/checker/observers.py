"""Checks the parts that watch a game but do not run it: what players read, invariants, bots, measures."""

from ..base.characters import is_word
from ..base.diagnostics import Code
from ..base.source import Text
from ..model import fields, typed
from ..model.document import Mapping
from ..model.ruleset import Strategy
from ..model.types import DECIMAL, PLAYER, TEXT, TRUTH, Type, list_of
from ..syntax import tree as syntax
from ..syntax.parser import parse_expression, parse_sentence
from .context import Context, Scope
from .expressions.functions import check_for
from .expressions.meanings import check_sentence
from .measures import check_measures
from .table_plan import check_table_plan

_RESERVED_BOTS = ("human", "random", "search")


def check_observers(cx: Context) -> None:
    ruleset, root = cx.ruleset, cx.ruleset.document.root
    for key, text in fields.texts(root, "invariants"):
        ruleset.invariants[key.value] = _value(cx, text, TRUTH)
    for key, text in fields.texts(root, "rulebook"):
        ruleset.rulebook[key.value] = _topic(cx, text)
    for key, entry in fields.mappings(root, "display"):
        ruleset.display[key.value] = _panel(cx, key, entry)
    for key, entry in fields.mappings(root, "bots"):
        ruleset.bots[key.value] = _bot(cx, key, entry)
    for key, entry in fields.mappings(root, "measures"):
        ruleset.measures |= {measure.name: measure for measure in check_measures(cx, key, entry)}
    if written := fields.text(root, "progress"):
        ruleset.progress = _value(cx, written, DECIMAL)
    if written := fields.text(root, "estimate"):
        seat = typed.Local("seat", PLAYER)
        ruleset.estimate = typed.Term((seat,), _value(cx, written, DECIMAL, seat))
    check_table_plan(cx)
    ruleset.examples = {key.value: (key, entry) for key, entry in fields.mappings(root, "examples")}


def _value(cx: Context, text: Text, type: Type, *locals: typed.Local) -> typed.Expression:
    return cx.value(parse_expression(text, cx.report), Scope().inner(*locals), type)


def _topic(cx: Context, text: Text) -> typed.Sentence:
    return cx.settled("the rulebook", lambda: check_sentence(cx, parse_sentence(text, cx.report), Scope()))


def _panel(cx: Context, key: Text, entry: Mapping) -> typed.Term:
    viewer = typed.Local("viewer", PLAYER.or_none())
    once = typed.Constant(key.span, list_of(TRUTH), (True,))
    binder, scope = typed.Binder(typed.Local("once", TRUTH), once), Scope().inner(viewer)
    if text := fields.text(entry, "for"):
        if (found := check_for(cx, text, scope)) is None:
            return typed.Term((viewer,), once)
        binder, scope = found
    if text := fields.text(entry, "when"):
        test = cx.test(parse_expression(text, cx.report), scope)
        both = cx.operation("and", text.span, TRUTH, binder.test, test) if binder.test else test
        binder = typed.Binder(binder.local, binder.source, both)
    sentence = check_sentence(cx, parse_sentence(fields.text(entry, "text") or key, cx.report), scope)
    return typed.Term((viewer,), typed.Comprehension(key.span, list_of(TEXT), sentence, (binder,)))


def _bot(cx: Context, key: Text, entry: Mapping) -> Strategy:
    if key.value in _RESERVED_BOTS:
        cx.report.error(Code.DUPLICATE_NAME, key.span, f'"{key.value}" is a kind of seat already')
    elif not is_word(key.value.replace("-", "_")):
        cx.report.error(Code.BAD_VALUE, key.span, "a bot's name is letters, digits, - and _")
    bot = Strategy(key.value, fields.string(entry, "about"), {})
    preferred = list(fields.texts(entry, "prefer"))
    removed = [name for name, _ in preferred if _is_removed_action(cx, name)]
    if removed:
        names = ", ".join(name.value for name in removed)
        message = f'the bot "{key.value}" prefers actions that are removed: {names}'
        note = f'write this too under "remove:":\n  bots: {{{key.value}: {{prefer: [{names}]}}}}'
        cx.report.error(Code.UNKNOWN_NAME, removed[0].span, message, "", note)
        return bot
    for name, text in preferred:
        if _is_settled(cx, name.value):
            check_preference(cx, bot, name, text)
        else:
            cx.idle_preferences.append((bot, name, text))
    return bot


def _is_settled(cx: Context, action: str) -> bool:
    """It takes a first use to give an action's parameters their types, and a first `may` to make `pass`."""
    if action not in cx.action_entries:
        return cx.ruleset.passing is not None
    return action in cx.given or not cx.action_parameters.get(action)


def check_preference(cx: Context, bot: Strategy, name: Text, text: Text) -> None:
    if action := cx.action(syntax.Name(name.span, name.value), with_effect=False):
        bot.prefer[name.value] = typed.Term(
            action.parameters, _value(cx, text, DECIMAL, *action.parameters, *action.given)
        )


def _is_removed_action(cx: Context, name: Text) -> bool:
    document = cx.ruleset.document
    if name.value in cx.action_entries or name.source is document.source:
        return False
    edits = document.edits.get(name.value, ())
    return any((edit.verb, edit.where) == ("removes", ("actions", name.value)) for edit in edits)
