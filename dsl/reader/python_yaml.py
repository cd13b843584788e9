# mypy: allow-untyped-calls
"""PyYAML's own parser, for where libyaml is missing, made to take and refuse the same files as that does."""

import re
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import yaml

T = TypeVar("T")


class PythonLoader(yaml.BaseLoader):
    """By itself, PyYAML takes no tab for a space, and ends a bare value in brackets at a question mark."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._written: str = self.buffer
        self._lenient = self._written.replace("\t", " ").replace("?", "x")
        self._uncommented = self._lenient.replace("#", " ")

    def prefix(self, length: int = 1) -> str:
        """Values are taken from here, so they keep the characters that the scanner was not shown."""
        return self._written[self.pointer : self.pointer + length]

    def _seeing(self, text: str, scan: Callable[..., T], *arguments: Any) -> T:
        self.buffer = text
        try:
            return scan(*arguments)
        finally:
            self.buffer = self._written

    def _refuse(self, problem: str, start: yaml.Mark, at: int) -> NoReturn:
        line, column = self._written.count("\n", 0, at), at - self._written.rfind("\n", 0, at) - 1
        raise yaml.scanner.ScannerError(
            "in a scalar", start, problem, yaml.Mark("", at, line, column, None, 0)
        )

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> Any:
        token = self._seeing(self._lenient, super().scan_plain)
        start = token.start_mark
        for tab in re.compile("\n( *)\t").finditer(self._written, start.index, self.pointer):
            if len(tab[1]) <= self.indent:
                self._refuse("found a tab", start, tab.end(1))
        colon = re.compile(r":[,?\[\]{}]").search(self._written, start.index, self.pointer + 2)
        if self.flow_level and colon and colon.start() <= self.pointer:
            self._refuse("found unexpected ':'", start, colon.start())
        return token

    def scan_block_scalar_indicators(self, start_mark: yaml.Mark) -> Any:
        return self._seeing(self._uncommented, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: yaml.Mark) -> None:
        self._block_start = start_mark
        self._seeing(self._lenient, super().scan_block_scalar_ignored_line, start_mark)

    def scan_block_scalar_indentation(self) -> Any:
        found = super().scan_block_scalar_indentation()
        if self.peek() == "\t":
            self._refuse("found a tab", self._block_start, self.pointer)
        return found

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        found = super().scan_block_scalar_breaks(indent)
        if self.peek() == "\t" and self.column < indent:
            self._refuse("found a tab", self._block_start, self.pointer)
        return found

    def scan_flow_scalar_non_spaces(self, double: bool, start_mark: yaml.Mark) -> Any:
        try:
            chunks = super().scan_flow_scalar_non_spaces(double, start_mark)
            "".join(chunks).encode()  # refuses half of a surrogate pair
        except (ValueError, OverflowError):
            self._refuse("found an escape that is no character", start_mark, self.pointer)
        return chunks
