"""The prefixes and symbols that a ruleset defines for itself."""

import re

from ...base.characters import lettered
from ...base.diagnostics import Code
from ...base.source import Span, Text
from ...model import fields, typed
from ...model.document import Mapping
from ...model.types import UNKNOWN, Kind, Type
from ...syntax import tree as syntax
from ...syntax.parser import parse_expression
from ..context import Context, Scope, unknown

_PLACE = re.compile(r"(?<![\w.])place\b")
_SIGN = re.compile(r"\w+|[^\w\s\"'()\[\]{},.:#<>=!+\-*/⇒]")


def _notation(cx: Context) -> Mapping:
    root = cx.ruleset.document.root
    notation = root.entries.get("notation")
    return notation if isinstance(notation, Mapping) else Mapping({}, {}, root.span)


def notation_text(cx: Context, name: str) -> Text | None:
    return fields.text(_notation(cx), name)


def declare_notation(cx: Context) -> None:
    for section, known in (("prefixes", cx.prefixes), ("symbols", cx.symbols)):
        for key, entry in fields.mappings(_notation(cx), section):
            spellings = [
                key,
                *fields.items(entry.entries.get("typed")),
                *fields.items(entry.entries.get("also")),
            ]
            for spelling in spellings:
                if not _SIGN.fullmatch(lettered(spelling.value)):
                    hint = "use one sign that the language does not need, or a name"
                    message = f'"{spelling.value[:20]}" cannot be a symbol'
                    cx.report.error(Code.BAD_VALUE, spelling.span, message, hint)
                elif known.setdefault(spelling.value, (key.value, entry))[0] != key.value:
                    message = f'"{spelling.value}" is already a spelling of {known[spelling.value][0]}'
                    cx.report.error(Code.DUPLICATE_NAME, spelling.span, message)
                elif spelling.value != key.value and section == "symbols":
                    cx.spellings[spelling.value] = key.value


def check_unused_notation(cx: Context) -> None:
    for sign, entry in cx.prefixes.values():
        _prefix(cx, sign, entry, entry.span)
    for sign, entry in cx.symbols.values():
        if ("symbol", sign) not in cx.used:
            _symbol_at(cx, sign, entry, unknown(entry.span), entry.span)


def _prefix(cx: Context, sign: str, entry: Mapping, use: Span) -> typed.Expression:
    text = fields.text(entry, "means") or fields.text(entry, "place")
    if text is None:
        return unknown(use)

    def check() -> typed.Term:
        return typed.Term((), cx.expression(parse_expression(text, cx.report), Scope()))

    term = cx.once(f"the prefix {sign}", use, check)
    return typed.TermCall(use, term.body.type, term, ()) if term else unknown(use)


def _symbol_at(
    cx: Context, sign: str, entry: Mapping, place: typed.Expression, use: Span
) -> typed.Expression:
    cx.used.add(("symbol", sign))
    text = fields.text(entry, "means")
    if text is None:
        return unknown(use)

    def check() -> typed.Term:
        parameter = typed.Local("place", place.type)
        body = cx.expression(parse_expression(text, cx.report), Scope().inner(parameter))
        return typed.Term((parameter,), body)

    term = cx.once(f"the symbol {sign}", use, check, place.type)
    return typed.TermCall(use, term.body.type, term, (place,)) if term else unknown(use)


def check_prefixed(
    cx: Context, prefix: syntax.Symbol | syntax.Name, symbol: syntax.Symbol | syntax.Name, span: Span
) -> typed.Expression:
    if prefix.text not in cx.prefixes:
        return cx.no_such("prefix", prefix.text, prefix.span, cx.prefixes, _listing(cx.prefixes))
    if symbol.text not in cx.symbols:
        return cx.no_such("symbol", symbol.text, symbol.span, cx.symbols, _listing(cx.symbols))
    sign, entry = cx.prefixes[prefix.text]
    place = _prefix(cx, sign, entry, span)
    if "means" in entry.entries:
        return place
    if "means" not in cx.symbols[symbol.text][1].entries:
        return cx.fail(Code.MISSING_KEY, symbol.span, f'the symbol {symbol.text} has no "means"')
    return _symbol_at(cx, *cx.symbols[symbol.text], place, span)


def alone(cx: Context, spelling: str, span: Span, expected: Type | None) -> typed.Expression | None:
    """What a prefix or a symbol means with no other beside it, unless that is just a word."""
    if expected and cx.spellings.get(spelling, spelling) in expected.words:
        return None
    if spelling in cx.prefixes:
        return _prefix(cx, *cx.prefixes[spelling], span)
    sign, entry = cx.symbols.get(spelling, ("", None))
    means = entry and fields.text(entry, "means")
    if entry and means and not _PLACE.search(means.value):
        return _symbol_at(cx, sign, entry, typed.Constant(span, Type(Kind.NONE), None), span)
    return None


def unknown_symbol(cx: Context, node: syntax.Symbol) -> typed.Expression:
    known = {**cx.prefixes, **cx.symbols}
    cx.no_such("symbol", node.text, node.span, [], _listing(known))
    return typed.Constant(node.span, UNKNOWN, None)


def _listing(known: dict[str, tuple[str, Mapping]]) -> str:
    signs = dict.fromkeys(sign for sign, _ in known.values())
    return f"this ruleset has {' '.join(list(signs)[:20])}" if signs else 'define it under "notation"'
