"""Explaining a line that YAML cannot parse, by finding the small change that would let it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from ..base.characters import lettered
from ..base.diagnostics import Code, Fix, Report
from ..base.limits import MAX_NESTING
from ..base.source import Source, Span
from .python_yaml import PythonLoader

Loader = getattr(yaml, "CBaseLoader", PythonLoader)

LONGEST_MENDED = 400
CURLY_QUOTED = re.compile(r"[“”„][^“”]*[“”\"]|[‘’].*[‘’]")

# Each repair is tried by parsing the file again, so these keep a large or hopeless file quick.
_MOST_REPARSED = 600_000
_MOST_REPAIRS = 20

_ENTRY = re.compile(
    r"""(?P<lead> *(?:- +)*)(?:(?P<key>"[^"]*"|'[^']*'|[^\s"'{\[“][^:"“]*?|[{\[]):(?: +|$))?(?P<value>.*)"""
)
_SIGNS = tuple("@`%[]{},*&!|>")
_BRACED_PAIR = re.compile(
    r"""([{,] *)([^\s,:{}"']+)(: +)(?!["'{ ])(.+?)(?=, *[^\s,:{}]+: | *\} *(?:$|#|[,}]))"""
)

# PyYAML has no codes for its errors. These words are those that its two parsers have in common.
_PROBLEMS = {
    "mapping values are not allowed": "this line does not fit under the one above: check its indentation",
    "could not find expected ':'": 'this line needs a name and then ": ", or more indentation',
    "block mapping": "this does not line up with the entries above it",
    "block collection": "this does not line up with the list above it",
    "expected ',' or ']'": 'this "[" is not closed, or a value inside it needs quotes',
    "expected ',' or '}'": 'this "{" is not closed, or a value inside it needs quotes',
    "end of stream": "this quote is never closed",
    "escape": 'inside double quotes a backslash is written "\\\\"',
    "hexdecimal": 'inside double quotes a backslash is written "\\\\"',
}


@dataclass(frozen=True)
class _Repair:
    """A line as it should be, and what was wrong at which column."""

    line: str
    column: int
    message: str


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def mended_line(line: Span, mended: str) -> Fix:
    return Fix(f"write the line like this:\n{mended.rstrip()}", line, mended.rstrip())


def value_end(rest: str) -> int:
    """Where a value ends in the rest of its line, leaving out what is plainly a comment."""
    comment = re.search(r'  #[^"]*$| # [^"]*$', rest)
    return len(rest[: comment.start() if comment else None].rstrip())


def explain_syntax_error(source: Source, text: str, first: yaml.MarkedYAMLError, report: Report) -> None:
    """Report the error, and while each can be mended, those that follow it."""
    lines = text.split("\n")
    tries = max(1, _MOST_REPARSED // len(text))
    error: yaml.MarkedYAMLError | None = first
    mended: set[int] = set()
    while error is not None and len(mended) < _MOST_REPAIRS and tries:
        stuck = error
        for number, repair in _candidates(lines, stuck):
            if number in mended or not tries:
                continue
            tries -= 1
            trial = [*lines[:number], repair.line, *lines[number + 1 :]]
            later = _first_error("\n".join(trial))
            if later is None or _is_past(later, stuck, number):
                line = source.line_span(number + 1)
                at = line.start + repair.column
                report.error(
                    Code.YAML_SYNTAX,
                    Span(source, at, at + 1),
                    repair.message,
                    "",
                    mended_line(line, repair.line),
                )
                lines, error = trial, later
                mended.add(number)
                break
        else:
            if not mended.intersection(_suspects(stuck)):
                _report_unrepaired(source, stuck, report)
            return


def _first_error(text: str) -> yaml.MarkedYAMLError | None:
    depth = 0
    try:
        for event in yaml.parse(text, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:  # the parser is quadratic in depth
                break
    except yaml.MarkedYAMLError as error:
        return error
    return None


def _is_past(later: yaml.MarkedYAMLError, stuck: yaml.MarkedYAMLError, mended: int) -> bool:
    """Whether mending a line cured the error that we were stuck at."""
    if (_problem(later), _suspects(later)) == (_problem(stuck), _suspects(stuck)):
        return False
    return min(_suspects(later)) > mended or _stop(later) > max(mended, _stop(stuck))


def _problem(error: yaml.MarkedYAMLError) -> str:
    expected = (error.problem or "").partition(", but ")[0]
    return f"{error.context}: {expected}"


def _stop(error: yaml.MarkedYAMLError) -> int:
    return error.problem_mark.line if error.problem_mark else 0


def _suspects(error: yaml.MarkedYAMLError) -> list[int]:
    """The line where the parser stopped, and the one where the thing that it was reading began."""
    if error.context_mark and not re.search("block (mapping|collection)", error.context or ""):
        return list(dict.fromkeys([_stop(error), error.context_mark.line]))
    return [_stop(error)]


def _candidates(lines: list[str], error: yaml.MarkedYAMLError) -> Iterator[tuple[int, _Repair]]:
    for number in dict.fromkeys([*_suspects(error), _stop(error) - 1]):
        if 0 <= number < len(lines) and len(lines[number]) <= LONGEST_MENDED:
            for repair in _repairs(lines[number], lines[max(0, number - 20) : number]):
                yield number, repair


def _repairs(line: str, above: list[str]) -> Iterator[_Repair]:
    content = line.lstrip(" \t")
    indent = line[: len(line) - len(content)]
    if content.startswith("```"):
        yield _Repair(f"# {content}", len(indent), "this Markdown fence is no part of a ruleset: take it out")
    if "\t" in indent:
        previous = next((other for other in reversed(above) if other.strip()), "")
        depth = len(previous) - len(previous.lstrip(" "))
        depths = [len(indent.replace("\t", "  ")), depth]
        if re.search(r":( *[|>][-+]?)? *(#.*)?$", previous):
            depths = [depth + 2]
        message = "YAML indents with spaces, never tabs: change them here and on any other line"
        for spaces in dict.fromkeys(depths):
            yield _Repair(" " * spaces + content, indent.index("\t"), message)
        return
    if colon := re.match(r" *[\w()]+(： ?|:(?=\S))", lettered(line)):
        spaced = f"{line[: colon.start(1)]}: {line[colon.end() :]}"
        yield _Repair(spaced, colon.start(1), 'a name is followed by a plain ":" and a space')
    entry = _ENTRY.fullmatch(line)
    if entry is None or content.startswith("#"):
        return
    key, start = entry["key"] or "", entry.start("value")
    if key.startswith(_SIGNS):
        message = f'YAML cannot read a bare name that starts with "{key[0]}"'
        yield _Repair(entry["lead"] + quoted(key) + line[entry.end("key") :], entry.start("key"), message)
    elif key or "-" in entry["lead"]:
        yield from _value_repairs(line[:start], line[start:])


def _value_repairs(head: str, rest: str) -> Iterator[_Repair]:
    end = value_end(rest)
    value, comment, column = rest[:end], rest[end:], len(head)
    if not value or re.fullmatch(r"[|>][-+\d]*|&[\w-]+", value):
        return
    in_quotes = head + quoted(value) + comment
    if CURLY_QUOTED.fullmatch(value) or re.fullmatch(r'"[^"]*”', value):
        yield _Repair(head + quoted(value[1:-1]) + comment, column, "YAML does not know curly quotes")
    elif re.match(r"\{ *[^\s,:{}]+: |\{ *\"", value):
        if (braced := _BRACED_PAIR.sub(_quoted_pair, value)) != value:
            at = next(n for n, (a, b) in enumerate(zip(value, braced, strict=False)) if a != b)
            yield _Repair(head + braced + comment, column + at, "inside { }, this needs quotes")
    elif value[0] in "\"'":
        if value.count(value[0]) == 1:
            yield _Repair(head + value + value[0] + comment, column, "this quote is never closed")
        elif (
            value[-1] == value[0]
            and re.match(r".[^\"']*[\"']\w", value)
            or re.fullmatch(r'"[^"]*\\[^"]*"', value)
        ):
            yield _Repair(head + quoted(value[1:-1]) + comment, column, "these quotes cannot hold this text")
        elif not re.fullmatch(r"\"[^\"]*\"|'[^']*'", value):
            yield _Repair(in_quotes, column, "a value that starts with a quote must be in quotes as a whole")
    elif value[0] == "[" and value.count("[") > value.count("]"):
        yield _Repair(f"{head}{value}]{comment}", column, 'this "[" is not closed')
    elif value[0] == "[" and value[-1] == "]" and not re.match(r"\[[^\[\]]*\].", value):
        if _first_error(value):
            items = re.split(r", *(?![^(]*\))", value[1:-1])
            listed = ", ".join(item if item.startswith(('"', "'")) else quoted(item) for item in items)
            yield _Repair(f"{head}[{listed}]{comment}", column, "inside [ ], these values need quotes")
    elif value.startswith((*_SIGNS, "- ", "? ")) or value == "-":
        yield _Repair(in_quotes, column, f'YAML cannot read a bare value that starts with "{value[0]}"')
    elif colon := re.search(r":(?: |$)", value):
        yield _Repair(in_quotes, column + colon.start(), 'YAML cannot read a bare value that holds ": "')


def _quoted_pair(pair: re.Match[str]) -> str:
    lead, key, colon, value = pair.groups()
    if CURLY_QUOTED.fullmatch(value):
        value = quoted(value[1:-1])
    elif not re.fullmatch(r"\[[^\[\]]*\]", value) and re.search(r"[\[\]{},?]|: |^[@`%*&!|>]", value):
        value = quoted(value)
    return lead + (quoted(key) if re.search(r"[\[\]]|^[@`%]", key) else key) + colon + value


def _report_unrepaired(source: Source, error: yaml.MarkedYAMLError, report: Report) -> None:
    problem = _problem(error)
    message = next((ours for theirs, ours in _PROBLEMS.items() if theirs in problem), "YAML cannot read this")
    is_about_the_start = re.search("','|':'|end of stream", problem)
    mark = error.context_mark if is_about_the_start and error.context_mark else error.problem_mark
    line = source.line_span(min(mark.line + 1 if mark else 1, len(source.line_starts) - 1))
    at = min(line.start + (mark.column if mark else 0), line.end)
    report.error(Code.YAML_SYNTAX, Span(source, at, at + 1), message)
