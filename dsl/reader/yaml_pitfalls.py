"""Text that YAML accepts, but reads otherwise than its author meant."""

import re

from ..base.characters import lettered
from ..base.diagnostics import Code, Fix, Remark, Report, Suggestion, number_meant
from ..base.source import Span, Text
from .yaml_repairs import CURLY_QUOTED, LONGEST_MENDED, mended_line, quoted, value_end

_COMMENT = re.compile(r"([^\S\n]+)#([^\n]*)")
_OPENER = re.compile(r'["(\[{“]')
_NEXT_KEY = re.compile(r"""\s*(?:[}#"']|[^,:{}\n]{0,200}:)""")
_GLUED = re.compile(r"([^\W\d][\w()]*)[:：]\S")
_PLACEHOLDER = re.compile(r"\{[^{}]+\}")
_UNFINISHED_SENTENCE = re.compile(r"(?:\b(?:a|an|the|of|to|by|with|your|and|or|is)|[,(])$")
_UNFINISHED_RULE = re.compile(r"(?:[-+*/=<>,⇒]|\b(?:and|or|not|if|then|else|where|in))$")


def _replaced(span: Span, new: str) -> tuple[Fix, ...]:
    """A note that shows the span's line with this in its place."""
    line, text = span.source.line_span(span.line), span.source.text
    if span.end > line.end or line.end - line.start > LONGEST_MENDED:
        return ()
    return (mended_line(line, text[line.start : span.start] + new + text[span.end : line.end]),)


def _with_quotes(span: Span, inside: str | None = None) -> tuple[Fix, ...]:
    return _replaced(span, quoted(span.written if inside is None else inside))


def _is_open(value: str) -> bool:
    """Whether a bracket or a string is left unclosed."""
    if not _OPENER.search(value):
        return False
    return value.count('"') % 2 == 1 or sum(map(value.count, "([{“")) > sum(map(value.count, ")]}”"))


def report_sign(span: Span, message: str, report: Report) -> None:
    """A value starts with one of YAML's own signs."""
    line = span.source.line_span(span.line)
    rest = span.source.text[span.start : min(line.end, span.start + LONGEST_MENDED)]
    whole = Span(span.source, span.start, span.start + value_end(rest))
    report.error(Code.YAML_SYNTAX, whole, message, "if this is text, put it in quotes", *_with_quotes(whole))


def report_bracketed_key(span: Span, report: Report) -> None:
    report_sign(span, "YAML takes these brackets for a list or a mapping, which cannot be a key", report)


def report_bracketed_text(span: Span, report: Report) -> None:
    message = f'YAML does not read this as text, because it starts with "{span.written[0]}"'
    report.error(Code.YAML_SYNTAX, span, message, "put it in quotes", *_with_quotes(span))


def glued_name(text: Text) -> str:
    """The name in a bare `name:value`, which YAML takes for one word; or nothing."""
    found = _GLUED.match(lettered(text.value))
    is_quoted = text.source.text[text.offsets[0] - 1 : text.offsets[0]] in ('"', "'")
    return text.value[: found.end(1)] if found and not is_quoted else ""


def report_glued(text: Text, report: Report) -> None:
    at = len(glued_name(text))
    colon = text.span_of(at, at + 1)
    message = 'a name is followed by a plain ":" and a space'
    report.error(Code.YAML_SYNTAX, colon, message, "", *_replaced(colon, ": "))


def is_misplaced(key: Text, report: Report) -> bool:
    """Whether a key that does not fit where it is nested is `add` or `remove`. If so, that is reported."""
    if key.value not in ("add", "remove"):
        return False
    hint = f'start a line with "{key.value}:", and nest the parts under it as they are in the game'
    report.error(Code.WRONG_PLACE, key.span, f'"{key.value}" belongs at the top level of the file', hint)
    return True


def without_curly_quotes(text: Text, report: Report) -> Text:
    """To YAML, curly quotes round a bare value are part of it."""
    if not CURLY_QUOTED.fullmatch(text.value):
        return text
    notes = _with_quotes(text.span, text.value[1:-1])
    report.error(Code.YAML_SYNTAX, text.span, "YAML does not know curly quotes", "use straight ones", *notes)
    return text.slice(1, len(text.value) - 1)


def with_plain_truth(text: Text) -> Text:
    """Spreadsheets write TRUE and many editors True, which would otherwise be mere words."""
    if text.value in ("True", "TRUE", "False", "FALSE"):
        return Text(text.value.lower(), text.source, text.offsets)
    return text


def is_run_together(text: Text) -> bool:
    """Whether YAML joined lines that were written one under another, for want of a `|`."""
    if "\n" in text.value.strip():
        return False
    span = text.span
    _, newline, rest = span.written.strip().partition("\n")
    if not newline:
        return False
    before = text.source.text[span.start - span.column + 1 : span.start]
    return before.isspace() and len(before) == len(rest) - len(rest.lstrip())


def is_cut_by_comma(value: Text, text: str, in_mapping: bool, report: Report) -> bool:
    """Inside `{ }` or `[ ]`, a comma ends a bare value, even in the middle of a call."""
    start, comma = value.offsets[0], value.offsets[-1]
    if not value.value or text[comma] != ",":
        return False

    def ends_at(end: int) -> bool:
        if _is_open(text[start:end]):
            return False
        return text[end] != "," or not in_mapping or _NEXT_KEY.match(text, end + 1) is not None

    if ends_at(comma):
        return False
    rest = text[comma : comma + LONGEST_MENDED].partition("\n")[0]
    stops = (comma + stop.start() for stop in re.finditer(r"[,}\]]", rest))
    end = next(filter(ends_at, stops), None)
    notes = () if end is None else _with_quotes(Span(value.source, start, end), text[start:end].rstrip())
    message = f"inside {'{ }' if in_mapping else '[ ]'}, YAML cuts a value at a comma"
    hint: Remark = "put the value in quotes"
    if end is not None and (number := number_meant(text[start:end].rstrip())):
        hint, notes = (
            Suggestion(text[start:end].rstrip(), number),
            _replaced(Span(value.source, start, end), number),
        )
    report.error(Code.YAML_SYNTAX, Span(value.source, comma, comma + 1), message, hint, *notes)
    return True


def is_cut_by_comment(value: Text, is_sentence: bool, report: Report) -> bool:
    """A space and `#` end a bare value. Tell that from a comment by whether the value looks finished."""
    source, end = value.source, value.offsets[-1]
    comment = _COMMENT.match(source.text, end)
    if comment is None or source.text[end - 1] in "\n|>":
        return False
    gap, words = comment[1], comment[2].rstrip()
    written = value.value
    is_close = len(gap) == 1 and not written.endswith((".", "!", "?"))
    if is_sentence and len(gap) == 1 and _PLACEHOLDER.match(words.lstrip()):
        is_cut = True
    elif not written:
        is_cut = words[:1].isalnum()
    elif is_sentence:
        runs_on = (
            words[:1].isalnum()
            or words.lstrip()[:1].isdigit()
            or _UNFINISHED_SENTENCE.search(written[-6:])
            or _PLACEHOLDER.search(words)
        )
        is_cut = _is_open(written) or (is_close and bool(runs_on))
    else:
        is_cut = _is_open(written) or (is_close and _UNFINISHED_RULE.search(written[-7:]) is not None)
    may_be_cut = is_sentence and is_close and bool(written) and words.endswith((".", "!"))
    if not is_cut and not (may_be_cut and words.lstrip()[:1].islower()):
        return False
    sign = end + len(gap)
    whole = Span(source, value.offsets[0] if written else sign, sign + 1 + len(words))
    message = 'YAML takes " #" for the start of a comment, and drops the rest of the line'
    hint = "if this is part of the text, put it all in quotes"
    if is_cut:
        report.error(Code.YAML_SYNTAX, Span(source, sign, whole.end), message, hint, *_with_quotes(whole))
    else:
        report.warning(Code.YAML_SYNTAX, Span(source, sign, whole.end), message, hint, *_with_quotes(whole))
    return is_cut
