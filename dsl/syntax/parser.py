"""Runs the grammar over one expression, one line of a step, or one sentence."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Any

from lark import Lark, Token, Transformer, Tree, v_args
from lark.exceptions import UnexpectedCharacters, UnexpectedToken, VisitError
from lark.tree import Meta

from ..base.characters import lettered
from ..base.diagnostics import Code, Fix, Report, Suggestion, number_meant
from ..base.grammars import RULES
from ..base.limits import MAX_LINE_TOKENS, MAX_NESTING
from ..base.numbers import read_number
from ..base.source import Span, Text
from . import tree as syntax
from .errors import report_character, report_token

# A level of nesting holds at most this many of the parser's stack entries.
_MAX_STACK = MAX_NESTING * 6
_OPERATORS = ("binary", "unary", "conditional")
_SUBJECT_FOLLOWERS = frozenset(["", "chooses", "choose", "⇒", "=>", ".", "["])
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*?)(?::([<>^]?[0-9]{1,3}))?\}|[{}]")
_OTHER_FORM = re.compile(r"[0-9]+,[0-9]+|\[([^\[\]/\n]+)\]")
_COMMENT = re.compile(r"""(?:["“][^"“”]*["”]|'[^']*'|[^#＃"“'])*+[#＃]""")


class _Refused(Exception):
    """The mistake has been reported."""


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
            parts.append(syntax.Placeholder(value, match[2] or ""))
        elif len(match[0]) == 2:
            parts.append(match[0][0])
        else:
            hint = f"write {match[0] * 2} for the brace itself"
            report.error(Code.SYNTAX, text.span_of(*match.span()), "this brace has no partner", hint)
    parts.append(text.value[done:])
    return syntax.Sentence(text.span, tuple(part for part in parts if part))


def parse(text: Text, start: str, report: Report, steps: Container[str] = ()) -> Any:
    """What normalised `text` says, or None after a report. `steps` may hide the statement keywords."""
    if report.full:
        return None
    parser: Any = _grammar().parse_interactive(lettered(text.value), start)
    state = parser.parser_state
    end = Token("$END", "", start_pos=len(text.value), end_pos=len(text.value))
    read: list[Token] = []
    token = end
    try:
        tokens: Iterator[Token] = parser.lexer_thread.lex(state)
        for token, following in pairwise(chain(tokens, [end])):
            if not token.isascii():
                token = token.update(value=text.value[token.start_pos : token.end_pos])
            if token.type != "NAME" and token.isalpha():
                token = _keyword_or_name(token, following, parser.choices(), steps)
            elif token.type == "MINUS":
                token = token.update(value="-")
            parser.feed_token(token)
            read.append(token)
            if len(state.state_stack) > _MAX_STACK:
                raise _TooDeep
            if len(read) > MAX_LINE_TOKENS:
                report.error(
                    Code.LIMIT, text.span, f"this holds more than {MAX_LINE_TOKENS:,} words and signs"
                )
                return None
        token = end
        return _Builder(text, report).transform(parser.feed_token(end))
    except UnexpectedCharacters as error:
        report_character(text, error.pos_in_stream or 0, report)
    except UnexpectedToken:
        if not _is_written_otherwise(text, read, token, parser.accepts(), report):
            report_token(text, read, token, parser.accepts(), report)
    except _TooDeep:
        message = f"this is nested or chained more than {MAX_NESTING} deep"
        report.error(Code.LIMIT, text.span_of(token.start_pos or 0, token.end_pos or 0), message)
    except VisitError as error:
        if not isinstance(error.orig_exc, _Refused):
            raise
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


def _keyword_or_name(token: Token, following: Token, fits: Container[str], steps: Container[str]) -> Token:
    is_keyword = token.type in fits
    if is_keyword and "NAME" in fits:
        is_keyword = following not in _SUBJECT_FOLLOWERS and not (following == "(" and token in steps)
    return token if is_keyword else token.update(type="NAME")


@v_args(meta=True)
class _Builder(Transformer[Token, Any]):
    """Lark's tree to ours. A rule of the grammar has a method of its name, or else a node of its name."""

    def __init__(self, text: Text, report: Report) -> None:
        super().__init__(visit_tokens=False)
        self.text = text
        self.report = report

    def _span(self, meta: Meta) -> Span:
        return self.text.span_of(meta.start_pos, meta.end_pos)

    def __default__(self, data: str, children: list[Any], meta: Meta) -> Any:
        if data in ("reversals", "only", "if_able"):
            return True
        if data in ("face_up", "at_bottom", "packet", "first"):
            return str(data), children[0] if children else True
        return getattr(syntax, data.title().replace("_", ""))(self._span(meta), *children)

    def name(self, meta: Meta, children: list[Any]) -> syntax.Name:
        return syntax.Name(self._span(meta), str(children[0]))

    def symbol(self, meta: Meta, children: list[Any]) -> syntax.Symbol:
        return syntax.Symbol(self._span(meta), str(children[0]))

    def number(self, meta: Meta, children: list[Any]) -> syntax.Number:
        try:
            return syntax.Number(self._span(meta), read_number(children[0]) or 0)
        except OverflowError as error:
            self.report.error(Code.LIMIT, self._span(meta), str(error))
            raise _Refused from None

    def string(self, meta: Meta, children: list[Any]) -> syntax.Expression:
        parts = parse_sentence(self.text.slice(meta.start_pos + 1, meta.end_pos - 1), self.report).parts
        if all(isinstance(part, str) for part in parts):
            return syntax.Quoted(self._span(meta), "".join(map(str, parts)))
        return syntax.Sentence(self._span(meta), parts)

    def all_cards(self, meta: Meta, children: list[Any]) -> syntax.AllCards:
        return syntax.AllCards(self._span(meta))

    def best_score(self, meta: Meta, children: list[Any]) -> syntax.BestScore:
        return syntax.BestScore(self._span(meta), children[0].startswith("lowest"))

    def group(self, meta: Meta, children: list[Any]) -> Any:
        return children[0]

    def list_of(self, meta: Meta, children: list[Any]) -> syntax.ListOf:
        return syntax.ListOf(self._span(meta), tuple(filter(None, children)))

    def call(self, meta: Meta, children: list[Any]) -> syntax.Call:
        return syntax.Call(self._span(meta), children[0], tuple(filter(None, children[1:])))

    def first_side(self, meta: Meta, children: list[Any]) -> syntax.Side:
        return syntax.Side(self._span(meta), children[0], children[1], 0)

    def second_side(self, meta: Meta, children: list[Any]) -> syntax.Side:
        return syntax.Side(self._span(meta), children[0], children[1], 1)

    def needed(self, meta: Meta, children: list[Any]) -> syntax.Unary:
        return syntax.Unary(self._span(meta), "!", children[0])

    def unary(self, meta: Meta, children: list[Any]) -> syntax.Unary:
        return syntax.Unary(self._span(meta), children[0].value, children[1])

    def binary(self, meta: Meta, children: list[Any]) -> syntax.Binary:
        return syntax.Binary(self._span(meta), children[0], children[1].value, children[2])

    def not_in(self, meta: Meta, children: list[Any]) -> syntax.Expression:
        return _negated(syntax.Binary(self._span(meta), children[0], "in", children[3]), True)

    def is_empty(self, meta: Meta, children: list[Any]) -> syntax.Expression:
        return _negated(syntax.Unary(self._span(meta), "empty", children[0]), bool(children[1]))

    def can(self, meta: Meta, children: list[Any]) -> syntax.Expression:
        return _negated(syntax.Can(self._span(meta), children[0], children[2]), children[1] == "cannot")

    def binder(self, meta: Meta, children: list[Any]) -> syntax.Binder:
        return syntax.Binder(*children)

    def _as_binder(self, membership: syntax.Expression, test: syntax.Expression | None) -> syntax.Binder:
        match membership:
            case syntax.Binary(_, syntax.Name() as name, "in", source):
                return syntax.Binder(name, source, test)
        message = '"where" and "by" need a name for each item'
        self.report.error(Code.SYNTAX, membership.span, message, 'write "card in PILE where ..."')
        raise _Refused

    def filter(self, meta: Meta, children: list[Any]) -> syntax.Filter:
        return syntax.Filter(self._span(meta), self._as_binder(*children))

    def ranking(self, meta: Meta, children: list[Any]) -> syntax.Ranking:
        return syntax.Ranking(self._span(meta), self._as_binder(children[0], children[1]), children[2])

    def mapping(self, meta: Meta, children: list[Any]) -> syntax.Mapped:
        return syntax.Mapped(self._span(meta), children[0], tuple(children[1:]))

    def moves(self, meta: Meta, children: list[Any]) -> syntax.Body:
        return tuple(children)

    def actions(self, meta: Meta, children: list[Any]) -> tuple[syntax.Name, ...]:
        return tuple(children)

    def move(self, meta: Meta, children: list[Any]) -> syntax.Move:
        cards, target, *phrases = children
        return syntax.Move(self._span(meta), cards, target, **dict(phrases))

    def deal(self, meta: Meta, children: list[Any]) -> syntax.Deal:
        first, second, targets, *phrases = children
        count, source = (first, second) if second else (None, first)
        return syntax.Deal(self._span(meta), count, source, targets, **dict(phrases))

    def add(self, meta: Meta, children: list[Any]) -> syntax.Adjust:
        return syntax.Adjust(self._span(meta), "+", *children)

    def subtract(self, meta: Meta, children: list[Any]) -> syntax.Adjust:
        return syntax.Adjust(self._span(meta), "-", *children)

    def reset(self, meta: Meta, children: list[Any]) -> syntax.Reset:
        return syntax.Reset(self._span(meta), tuple(children))

    def else_if(self, meta: Meta, children: list[Any]) -> syntax.Else:
        return syntax.Else(self._span(meta), syntax.If(self._span(meta), children[0]))

    def repeat(self, meta: Meta, children: list[Any]) -> syntax.Repeat:
        return syntax.Repeat(self._span(meta), children[0], None)

    def repeat_while(self, meta: Meta, children: list[Any]) -> syntax.Repeat:
        return syntax.Repeat(self._span(meta), None, children[0])

    def repeat_until(self, meta: Meta, children: list[Any]) -> syntax.Repeat:
        return syntax.Repeat(self._span(meta), None, _negated(children[0], True))

    def block(self, meta: Meta, children: list[Any]) -> list[Any]:
        return children

    def choose(self, meta: Meta, children: list[Any]) -> syntax.Choose:
        who, actions, whom, if_able = children
        return syntax.Choose(self._span(meta), who, actions, whom, bool(if_able), sealed=False)

    def choose_sealed(self, meta: Meta, children: list[Any]) -> syntax.Choose:
        who, actions, if_able = children
        return syntax.Choose(self._span(meta), who, actions, None, bool(if_able), sealed=True)

    def either_type(self, meta: Meta, children: list[Any]) -> syntax.TypeName:
        return syntax.TypeName(tuple(children))

    def words_type(self, meta: Meta, children: list[Any]) -> syntax.TypeName:
        return syntax.TypeName(tuple(children), are_words=True)

    def list_type(self, meta: Meta, children: list[Any]) -> syntax.TypeName:
        item = children[0]
        return syntax.TypeName(item.names, item.are_words, item.lists + 1)


def _negated(expression: syntax.Expression, wanted: bool) -> syntax.Expression:
    return syntax.Unary(expression.span, "not", expression) if wanted else expression
