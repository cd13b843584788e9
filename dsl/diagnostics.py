"""What we tell an author about a mistake."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .source import Span


@dataclass(frozen=True)
class Diagnostic:
    """One finding. `hint` stands at the caret, and `notes` under it."""

    severity: Literal["error", "warning"]
    code: str
    span: Span
    message: str
    hint: str = ""
    notes: tuple[str, ...] = ()

    def render(self) -> str:
        place = f"{self.span.source.name}:{self.span.line}:{self.span.column}"
        return f"{self.severity}[{self.code}]: {self.message}\n  --> {place} {self.hint}"


class RulesetError(Exception):
    """A ruleset cannot be read, or one of its rules failed in play."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


class Report:
    """Collects the findings of one run, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Span], Diagnostic] = {}

    def error(self, code: str, span: Span, message: str, hint: str = "", *notes: str) -> None:
        self.add(Diagnostic("error", code, span, message, hint, notes))

    def warning(self, code: str, span: Span, message: str, hint: str = "", *notes: str) -> None:
        self.add(Diagnostic("warning", code, span, message, hint, notes))

    def add(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.code, diagnostic.span), diagnostic)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values(), key=lambda d: (d.span.source.name, d.span.start))

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest known word, or nothing."""
    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f'did you mean "{nearest[0]}"?' if nearest else ""
