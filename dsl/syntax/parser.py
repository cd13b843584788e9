"""Runs the grammar over one expression, one line of a step, or one sentence."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, pairwise
from typing import Any

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedCharacters, UnexpectedToken
from lark.tree import Meta

from ..base.characters import lettered
from ..base.diagnostics import Code, Fix, GivenUp, Report, Suggestion, number_meant
from ..base.grammars import RULES
from ..base.limits import MAX_LINE_TOKENS, MAX_NESTING
from ..base.numbers import read_number
from ..base.onlooker import ONLOOKER
from ..base.source import Span, Text
from ..base.wording import WORDING
from . import tree as syntax
from .errors import report_character, report_token
from .keywords import compares_more_of, is_keyword, word_by_word

# A level of nesting holds at most this many of the parser's stack entries.
_MAX_STACK = MAX_NESTING * 6
_OPERATORS = ("binary", "unary", "conditional")
_OR_MORE_OF = re.compile(r"or\s+more\s+of")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*?)(?:: ?(" + WORDING + r"))?(?::([<>^]?[0-9]{1,3}))?\}|[{}]")
_OTHER_FORM = re.compile(r"[0-9]+,[0-9]+|\[([^\[\]/\n]+)\]")
_COMMENT = re.compile(r"""(?:["“][^"“”]*["”]|'[^']*'|[^#＃"“'])*+[#＃]""")


class _TooDeep(Exception):
    pass


class _ShallowTree(Tree[Token]):
    """Refuses deep nesting as the tree grows, before anything recurses into it."""

    def __init__(self, data: str, children: list[Any], meta: Meta | None = None) -> None:
        super().__init__(data, children, meta)
        # Lark makes a repetition's tree anew for each item, and then hands all the items to its parent.
        counted = () if data.startswith("__") else children
        self.height: int = max((c.height + 1 for c in counted if isinstance(c, _ShallowTree)), default=0)
        if data == "group" and children[0].data in _OPERATORS:
            self.height -= 1  # brackets and the operator that they hold are one level
        if self.height > MAX_NESTING:
            raise _TooDeep


@cache
def _grammar() -> Lark:
    return RULES.load(propagate_positions=True, tree_class=_ShallowTree)


def parse_expression(text: Text, report: Report) -> syntax.Expression:
    if text.value.isascii() and text.value.isidentifier():  # the commonest expression needs no parser
        return syntax.Name(text.span, text.value)
    parsed: syntax.Expression | None = parse(text.normalised(), "expression", report)
    return parsed or syntax.Invalid(text.span)


def parse_type(text: Text, report: Report) -> syntax.TypeName | None:
    parsed: syntax.TypeName | None = parse(text.normalised(), "type", report)
    return parsed


def parse_sentence(text: Text, report: Report) -> syntax.Sentence:
    parts: list[str | syntax.Placeholder] = []
    done = 0
    for match in _PLACEHOLDER.finditer(text.value):
        parts.append(text.value[done : match.start()])
        done = match.end()
        if comment := _COMMENT.match(text.value, *match.span(1)) if match[1] else None:
            where = text.span_of(comment.end() - 1, comment.end())
            report.error(Code.SYNTAX, where, "a comment cannot stand inside { }", "take it out")
        elif match[1] is not None:
            value = parse_expression(text.slice(*match.span(1)), report)
            parts.append(syntax.Placeholder(value, match[3] or "", (match[2] or "").strip()))
        elif len(match[0]) == 2:
            parts.append(match[0][0])
        else:
            hint = f"write {match[0] * 2} for the brace itself"
            report.error(Code.SYNTAX, text.span_of(*match.span()), "this brace has no partner", hint)
    parts.append(text.value[done:])
    return syntax.Sentence(text.span, tuple(part for part in parts if part))


def parse(text: Text, start: str, report: Report, steps: Container[str] = ()) -> Any:
    """What normalised `text` says, or None after a report. `steps` may hide the statement keywords."""
    read: list[Token] = []
    tree = None
    with suppress(GivenUp):
        tree = _built(_parse(text, start, report, steps, read, _names_more(text, start, steps)), text, report)
    onlooker = ONLOOKER.get()
    return onlooker.parsed(text, start, steps, read, tree) if onlooker else tree


def _names_more(text: Text, start: str, steps: Container[str]) -> bool:
    """Whether its `or more of` holds a name of the ruleset's own."""
    tree = _OR_MORE_OF.search(text.value) and _parse(text, start, Report(), steps, [], names_more=True)
    return bool(tree and compares_more_of(tree))


def _parse(
    text: Text, start: str, report: Report, steps: Container[str], read: list[Token], names_more: bool
) -> Any:
    """Lark's tree, or None after a report."""
    if report.full:
        return None
    parser: Any = _grammar().parse_interactive(lettered(text.value), start)
    state = parser.parser_state
    end = Token("$END", "", start_pos=len(text.value), end_pos=len(text.value))
    token = end
    try:
        tokens: Iterator[Token] = parser.lexer_thread.lex(state)
        for token, following in pairwise(chain(word_by_word(tokens) if names_more else tokens, [end])):
            if not token.isascii():
                token = token.update(value=text.value[token.start_pos : token.end_pos])
            if token.type != "NAME" and token.isalpha():
                if not is_keyword(token, following, text.value, parser.choices(), steps):
                    token = token.update(type="NAME")
            elif token.type == "MINUS":
                token = token.update(value="-")
            parser.feed_token(token)
            read.append(token)
            if len(state.state_stack) > _MAX_STACK:
                raise _TooDeep
            if len(read) > MAX_LINE_TOKENS:
                message = f"this holds more than {MAX_LINE_TOKENS:,} words and signs"
                report.error(Code.LIMIT, text.span, message)
                return None
        token = end
        return parser.feed_token(end)
    except UnexpectedCharacters as error:
        report_character(text, error.pos_in_stream or 0, report)
    except UnexpectedToken:
        if not _is_written_otherwise(text, read, token, parser.accepts(), report):
            report_token(text, read, token, parser.accepts(), report)
    except _TooDeep:
        message = f"this is nested or chained more than {MAX_NESTING} deep"
        report.error(Code.LIMIT, text.span_of(token.start_pos or 0, token.end_pos or 0), message)
    return None


def _is_written_otherwise(
    text: Text, read: list[Token], token: Token, fits: set[str], report: Report
) -> bool:
    """Reports a number with a comma, or a list in square brackets."""
    is_comma = token == "," and bool(read) and read[-1].type == "NUMBER"
    found = _OTHER_FORM.match(text.value, (read[-1] if is_comma else token).start_pos or 0)
    if not found:
        return False
    span = text.span_of(*found.span())
    if is_comma and (number := number_meant(found[0])):
        report.error(Code.SYNTAX, span, "a number holds no comma", Suggestion(found[0], number))
    elif found[1] and "NUMBER" in fits:
        rounded = f"({found[1]}{',' * (',' not in found[1])})"
        message = "in a rule, a list is written in round brackets"
        report.error(Code.SYNTAX, span, message, Fix(f"write {rounded}", span, rounded))
    else:
        return False
    return True


def _built(tree: Any, text: Text, report: Report) -> Any:
    """Lark's tree as ours. A rule of the grammar that has no case here makes the node of its name."""
    if not isinstance(tree, Tree):
        return tree.value if tree else None
    span = text.span_of(tree.meta.start_pos, tree.meta.end_pos)
    children = [_built(child, text, report) for child in tree.children]
    parsed: list[Any] = [str(tree.data), *children]
    match parsed:
        case "number", digits:
            try:
                return syntax.Number(span, read_number(digits) or 0)
            except OverflowError as error:
                report.give_up(Code.LIMIT, span, str(error))
        case "string", _:
            parts = parse_sentence(text.slice(tree.meta.start_pos + 1, tree.meta.end_pos - 1), report).parts
            is_plain = all(isinstance(part, str) for part in parts)
            return syntax.Quoted(span, "".join(map(str, parts))) if is_plain else syntax.Sentence(span, parts)
        case "all_cards", _:
            return syntax.AllCards(span)
        case "best_score", words:
            return syntax.BestScore(span, words.startswith("lowest"))
        case "group", inner:
            return inner
        case "list_of", *items:
            return syntax.ListOf(span, tuple(filter(None, items)))
        case "call", name, *arguments:
            return syntax.Call(span, name, tuple(filter(None, arguments)))
        case ("first_side" | "second_side") as side, subject, column:
            return syntax.Side(span, subject, column, int(side == "second_side"))
        case "needed", pile:
            return syntax.Unary(span, "!", pile)
        case "or_more", fewest, items:
            return syntax.Binary(span, fewest, "or more of", items)
        case "not_in", item, _, _, items:
            return _negated(syntax.Binary(span, item, "in", items), True)
        case "is_empty", items, negation:
            return _negated(syntax.Unary(span, "empty", items), bool(negation))
        case "can", seat, verb, action:
            return _negated(syntax.Can(span, seat, action), verb == "cannot")
        case "binder", name, source, test:
            return syntax.Binder(name, source, test)
        case "filter", syntax.Binary(_, syntax.Name() as name, "in", source), test:
            return syntax.Filter(span, syntax.Binder(name, source, test))
        case "ranking", syntax.Binary(_, syntax.Name() as name, "in", source), test, key:
            return syntax.Ranking(span, syntax.Binder(name, source, test), key)
        case "filter" | "ranking", items, *_:
            message = '"where" and "by" need a name for each item'
            report.give_up(Code.SYNTAX, items.span, message, 'write "card in PILE where ..."')
        case "mapping", item, *binders:
            return syntax.Mapped(span, item, tuple(binders))
        case "moves" | "actions", *_:
            return tuple(children)
        case ["reversals" | "only" | "if_able"]:
            return True
        case ("face_up" | "at_bottom" | "under" | "packet" | "first") as phrase, *value:
            return phrase, value[0] if value else True
        case "move", cards, target, *phrases:
            return syntax.Move(span, cards, target, **dict(phrases))
        case "deal", first, second, targets, *phrases:
            count, source = (first, second) if second else (None, first)
            return syntax.Deal(span, count, source, targets, **dict(phrases))
        case ("add" | "subtract") as verb, amount, target:
            return syntax.Adjust(span, "+" if verb == "add" else "-", amount, target)
        case "reset", *targets:
            return syntax.Reset(span, tuple(targets))
        case "choose", who, actions, whom, if_able:
            return syntax.Choose(span, who, actions, whom, bool(if_able), sealed=False)
        case "choose_sealed", who, actions, if_able:
            return syntax.Choose(span, who, actions, None, bool(if_able), sealed=True)
        case "offer", name, *arguments:
            return syntax.Offer(span, name, tuple(filter(None, arguments)))
        case "moment", subject, name, *arguments:
            return syntax.Moment(span, subject, name, tuple(arguments))
        case "may", who, actions, whom:
            return _may(span, who, actions, whom)
        case "first_may", who, seats, test, actions:
            return syntax.May(span, who, actions, None, False, False, syntax.Binder(who, seats, test))
        case "block", *_:
            return children
        case "for_at_once", binder:
            return syntax.For(span, binder, at_once=True)
        case "else_if", test:
            return syntax.Else(span, syntax.If(span, test))
        case ("repeat_while" | "repeat_until") as loop, test:
            return syntax.Repeat(span, None, _negated(test, loop == "repeat_until"))
        case ("either_type" | "words_type") as kind, *names:
            return syntax.TypeName(tuple(names), are_words=kind == "words_type")
        case "list_type", item:
            return syntax.TypeName(item.names, item.are_words, item.lists + 1)
    return getattr(syntax, tree.data.title().replace("_", ""))(span, *children)


def _may(
    span: Span, who: syntax.Expression, actions: tuple[syntax.Offer, ...], whom: syntax.Expression | None
) -> syntax.Expression:
    """The grammar takes all that stands before `may` for its subject, though only the last part is."""
    match who:
        case syntax.Binary(_, left, "and" | "or" as sign, right):
            return syntax.Binary(span, left, sign, _may(span, right, actions, whom))
        case syntax.Unary(_, "not", operand):
            return syntax.Unary(span, "not", _may(span, operand, actions, whom))
    return syntax.May(span, who, actions, whom, if_able=False, sealed=False)


def _negated(expression: syntax.Expression, wanted: bool) -> syntax.Expression:
    return syntax.Unary(expression.span, "not", expression) if wanted else expression
