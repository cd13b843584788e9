"""What we tell an author about a mistake."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NoReturn

from .characters import harmless, lettered, width
from .source import Span, Text, normalised
from .suggestions import nearest

MAX_FINDINGS = 100
"""How many errors, and how many warnings, one run reports."""

_LONGEST_EXCERPT = 120
_LONGEST_MESSAGE = 600
_LONGEST_SLIPPED = 40
_NEARLY_A_NUMBER = re.compile(r"([-‐‑‒–—]?)([0-9]{1,18})(?:([.,])([0-9]{1,18}))?")


class Code(StrEnum):
    """The kinds of finding. `docs/checking.md` says what each means."""

    UNREADABLE_FILE = "unreadable-file"
    BAD_CHARACTER = "bad-character"
    YAML_SYNTAX = "yaml-syntax"
    BAD_EXTENDS = "bad-extends"
    UNKNOWN_KEY = "unknown-key"
    MISSING_KEY = "missing-key"
    DUPLICATE_KEY = "duplicate-key"
    BAD_TABLE = "bad-table"
    BAD_VALUE = "bad-value"
    SYNTAX = "syntax"
    UNKNOWN_NAME = "unknown-name"
    DUPLICATE_NAME = "duplicate-name"
    AMBIGUOUS = "ambiguous"
    WRONG_TYPE = "wrong-type"
    WRONG_COUNT = "wrong-count"
    WRONG_PLACE = "wrong-place"
    RECURSION = "recursion"
    LIMIT = "limit"
    FAILED_EXAMPLE = "failed-example"
    FAILED_RULE = "failed-rule"
    NO_LEGAL_ACTION = "no-legal-action"
    BROKEN_INVARIANT = "broken-invariant"
    ENDLESS_GAME = "endless-game"
    UNUSED = "unused"
    NEVER_SET = "never-set"
    OUTDATED_EXAMPLE = "outdated-example"
    NEVER_LEGAL = "never-legal"
    NEVER_REACHED = "never-reached"
    HIDDEN_PICK = "hidden-pick"
    FAILED_TEXT = "failed-text"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class _Placed:
    text: str
    span: Span

    def __str__(self) -> str:
        return self.text


class Related(_Placed):
    """A remark about another place."""


@dataclass(frozen=True)
class Fix(_Placed):
    """A remark that an editor can carry out, by putting `replacement` in place of `span`."""

    replacement: str


@dataclass(frozen=True)
class Suggestion:
    """What was likely `meant` by what is `written`."""

    written: str
    meant: str
    needs_quotes: bool = False

    def __str__(self) -> str:
        return f'did you mean "{self.meant}"?'

    def fix_within(self, span: Span) -> Fix | None:
        """None if the slip does not stand there, as when it comes from a cell that a rule reads."""
        text = Text(span.written, span.source, range(span.start, span.end + 1)).normalised()
        word = re.escape(lettered(normalised(self.written)))
        found = re.search(rf"(?<!\w){word}(?!\w)", lettered(text.value))
        meant = f'"{self.meant}"' if self.needs_quotes else self.meant
        return found and Fix(str(self), text.span_of(*found.span()), meant)


Remark = str | Related | Fix | Suggestion


@dataclass(frozen=True)
class Diagnostic:
    """One finding. `hint` stands at the caret, and `notes` under it."""

    severity: Literal["error", "warning"]
    code: Code
    span: Span
    message: str
    hint: Remark = ""
    notes: tuple[Remark, ...] = ()
    about: tuple[str, ...] = ()
    """Names that it concerns but does not mark. A variant that edits one of them may be to blame."""

    @property
    def fixes(self) -> list[Fix]:
        hint = self.hint.fix_within(self.span) if isinstance(self.hint, Suggestion) else self.hint
        return [remark for remark in (hint, *self.notes) if isinstance(remark, Fix)]

    @property
    def related(self) -> list[Related]:
        return [remark for remark in (self.hint, *self.notes) if isinstance(remark, Related)]

    def render(self) -> str:
        span = self.span
        before, marked, after = _excerpt(span)
        margin = " " * max(2, len(str(span.line)))
        name = span.source.name.replace("\n", " ")
        lines = [
            f"{self.severity}[{self.code}]: {shortened(self.message, _LONGEST_MESSAGE)}",
            f"{margin}--> {name}:{span.line}:{span.column}",
        ]
        if span.source.text:
            carets = " " * width(before) + "^" * max(1, width(marked))
            lines += [
                f"{margin} |",
                f"{span.line:>{len(margin)}} | {before}{marked}{after}".rstrip(),
                f"{margin} | {carets} {shortened(str(self.hint), _LONGEST_MESSAGE)}".rstrip(),
            ]
        elif self.hint:
            lines.append(f"{margin} = {self.hint}")
        lines += [f"{margin} = " + str(note).replace("\n", f"\n{margin}   ") for note in self.notes]
        return harmless("\n".join(lines))

    def with_note(self, note: Remark) -> "Diagnostic":
        return self if note in self.notes else replace(self, notes=(*self.notes, note))


def _excerpt(span: Span) -> tuple[str, str, str]:
    """The span's first line in three parts, cut down around the span if it is long."""
    text, line = span.source.text, span.source.line_span(span.line)
    first = line.start
    if span.start - first > _LONGEST_EXCERPT - 20 and line.end - first > _LONGEST_EXCERPT:
        first = span.start - _LONGEST_EXCERPT // 2
    last = min(line.end, first + _LONGEST_EXCERPT)
    end = max(span.start, min(span.end, last))
    before = ("..." if first > line.start else "") + text[first : span.start]
    after = text[end:last] + ("..." if last < line.end else "")
    before, marked, after = (
        harmless(part).replace("\t", "    ") for part in (before, text[span.start : end], after)
    )
    return before, marked, after


def shortened(text: str, longest: int = 60) -> str:
    """The text with its middle left out, if it is too long to quote."""
    return text if len(text) <= longest else f"{text[: longest * 2 // 3]}...{text[-(longest // 4) :]}"


class RulesetError(Exception):
    """A ruleset cannot be read, or one of its rules failed in play."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


class InputError(ValueError):
    """A word or a value does not fit, and has no place in a file that its reader knows of."""

    def __init__(self, problem: str, hint: Remark = "", code: Code = Code.BAD_VALUE) -> None:
        super().__init__(f"{problem}; {hint}" if hint else problem)
        self.problem, self.hint, self.code = problem, hint, code


class GivenUp(Exception):
    """Reading or checking cannot go on, or would take too long. The reason has been reported."""


class Report:
    """Collects the findings of one run, each once, up to `MAX_FINDINGS` of each severity."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Code, Span], Diagnostic] = {}
        self._counts: Counter[str] = Counter()

    def error(
        self,
        code: Code,
        span: Span,
        message: str,
        hint: Remark = "",
        *notes: Remark,
        about: Sequence[str] = (),
    ) -> None:
        self.add(Diagnostic("error", code, span, message, hint, notes, tuple(about)))

    def warning(self, code: Code, span: Span, message: str, hint: Remark = "", *notes: Remark) -> None:
        self.add(Diagnostic("warning", code, span, message, hint, notes))

    def give_up(self, code: Code, span: Span, message: str, hint: Remark = "", *notes: Remark) -> NoReturn:
        self.error(code, span, message, hint, *notes)
        raise GivenUp

    def give_up_if_full(self) -> None:
        if self.full:
            raise GivenUp

    def add(self, diagnostic: Diagnostic) -> None:
        severity, what = diagnostic.severity, (diagnostic.code, diagnostic.span)
        key = severity, *what
        if key in self._found or ("error", *what) in self._found or self._counts[severity] == MAX_FINDINGS:
            return
        self._counts[severity] += 1
        if self._counts[severity] == MAX_FINDINGS:
            diagnostic = diagnostic.with_note(f"only the first {MAX_FINDINGS} {severity}s are shown")
        self._found[key] = diagnostic

    @contextmanager
    def noting(self, code: Code, note: Callable[[], Remark]) -> Iterator[None]:
        """Gives a note to the findings of this code that are made inside, and have none."""
        before = len(self._found)
        yield
        for key, diagnostic in list(self._found.items())[before:] if len(self._found) > before else ():
            if diagnostic.code == code and not diagnostic.notes:
                self._found[key] = diagnostic.with_note(note())

    @property
    def full(self) -> bool:
        """Whether further errors would be dropped, so that looking for them is wasted work."""
        return self._counts["error"] == MAX_FINDINGS

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """An error takes the place of a warning that came before it."""
        latest = {(each.code, each.span): each for each in self._found.values()}
        return sorted(latest.values(), key=lambda d: (d.span.source.name, d.span.start))

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def did_you_mean(word: str, known: Iterable[str]) -> Remark:
    """A hint that names the nearest known word, or nothing. Give a large vocabulary as a set or a dict."""
    guess = nearest(word, known)
    return "" if guess is None else Suggestion(word, guess)


def as_sentence(hint: Remark) -> str:
    """A hint that is to follow a full stop."""
    return f'Did you mean "{hint.meant}"?' if isinstance(hint, Suggestion) else str(hint)


def number_meant(text: str) -> str:
    """The number that is written with a decimal comma or a printer's dash, or nothing."""
    found = _NEARLY_A_NUMBER.fullmatch(text)
    if not found:
        return ""
    dash, whole, mark, part = found.groups("")
    is_thousands = mark == "," and len(part) == 3 and whole != "0"
    meant = "-" * len(dash) + whole + ("." if part and not is_thousands else "") + part
    return "" if meant == text else meant


def is_slip_of(word: str, other: str) -> bool:
    """Whether two words are so alike that hardly anyone would mean both. Stricter than a suggestion."""
    a, b = word.casefold(), other.casefold()
    if a == b:
        return word != other and len(word) > 2
    if a[:1] != b[:1] or not 3 < max(len(a), len(b)) <= _LONGEST_SLIPPED:
        return False
    start = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[start:], b[start:]
    # People number their names, and tell them apart by a last letter.
    if any(rest[:1].isdigit() for rest in (a, b)) or len(a) == len(b) == 1:
        return False
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])
