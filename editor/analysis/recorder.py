"""One reading by the reader and checker of `check`, with notes on what they saw."""

import os
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from lark import Token

from ...dsl.base.diagnostics import Report
from ...dsl.base.onlooker import looking_on
from ...dsl.base.source import Span, Text
from ...dsl.checker.checker import Checker
from ...dsl.checker.context import Definition, Scope
from ...dsl.loading import check_document
from ...dsl.model import typed
from ...dsl.model.document import Document
from ...dsl.model.ruleset import Action
from ...dsl.model.types import Kind, Type
from ...dsl.syntax import tree as syntax
from ...dsl.variants.inheritance import read_file

T = TypeVar("T")

Texts = Mapping[str, str]
"""What stands in for files on the disk, by their real paths."""


@dataclass
class Line:
    """What the parser was given at one time."""

    text: Text
    start: str
    tokens: list[Token]
    is_sound: bool


class Recorder(Checker):
    """The checker, keeping what each expression came to and where each named part was used."""

    def __init__(self, document: Document, report: Report) -> None:
        super().__init__(document, report)
        self.noted_values: dict[syntax.Expression, typed.Expression] = {}
        self.noted_scopes: list[Scope] = []
        self.noted_uses: list[tuple[str, str, Span]] = []
        """A kind, a name, and a place that starts with that name."""

    def expression(
        self, node: syntax.Expression, scope: Scope, expected: Type | None = None
    ) -> typed.Expression:
        value = super().expression(node, scope, expected)
        if node not in self.noted_values or self.noted_values[node].kind is Kind.UNKNOWN:
            self.noted_values[node] = value
            self._note(scope)
        return value

    def body(self, statements: syntax.Body, scope: Scope) -> typed.Body:
        self._note(scope)
        return super().body(statements, scope)

    def _note(self, scope: Scope) -> None:
        if not self.noted_scopes or self.noted_scopes[-1] is not scope:
            self.noted_scopes.append(scope)

    def action(self, name: syntax.Name, *more: Any, **named: Any) -> Action | None:
        self.noted_uses.append(("action", name.text, name.span))
        return super().action(name, *more, **named)

    def instance(
        self,
        what: str,
        definition: Definition,
        arguments: list[typed.Expression],
        use: Span,
        *more: Any,
        **named: Any,
    ) -> Any:
        self.noted_uses.append((what, definition.name.text, use))
        return super().instance(what, definition, arguments, use, *more, **named)


class Reading:
    """Reads a file at once. `checker` stays None if a mistake kept its parts from being put together."""

    recorder: Callable[[Document, Report], Recorder] = Recorder

    def __init__(self, file: str, texts: Texts) -> None:
        self.file, self.texts = file, texts
        self.stamps: dict[str, object] = {}
        self.lines: list[Line] = []
        self.checker: Recorder | None = None
        self.report = Report()
        with looking_on(self):
            self.ruleset = check_document(read_file(Path(file), file, self.report), self.report, self._check)

    def _check(self, document: Document, report: Report) -> Recorder:
        self.checker = self.recorder(document, report)
        return self.checker

    def content(self, path: Path) -> bytes | None:
        file = os.path.realpath(path)
        self.stamps[file] = _stamp(file, self.texts)
        return self.texts[file].encode("utf-8", "surrogatepass") if file in self.texts else None

    def parsed(self, text: Text, start: str, steps: Container[str], tokens: list[Token], tree: Any) -> Any:
        self.lines.append(Line(text, start, tokens, tree is not None))
        return tree

    def is_current(self, texts: Texts) -> bool:
        return all(_stamp(file, texts) == stamp for file, stamp in self.stamps.items())

    def check_alone(self, text: Text, are_steps: bool) -> None:
        """For a rule that the checker had no cause to look at, such as an example's."""
        if self.checker:
            with looking_on(self):
                (self.checker.late_steps if are_steps else self.checker.late_expression)(text, Report())

    def type_of(self, name: str) -> Type | None:
        """Of a name that can stand alone anywhere."""
        value = self.checker and self.checker.late_expression(Text.standalone(name, ""), Report())
        return value.type if value else None


def _stamp(file: str, texts: Texts) -> object:
    if file in texts:
        return texts[file]
    try:
        return os.stat(file).st_mtime_ns
    except OSError:
        return None
