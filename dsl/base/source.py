"""Text that remembers where it was written."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .characters import Respelling, composed_forms, joins_on, plain_forms


@dataclass(frozen=True, eq=False)
class Source:
    """One file: its name as messages show it, and its text with every line ending in a newline."""

    name: str
    text: str

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line_span(self, line: int) -> "Span":
        """A whole line, counted from 1, without its newline."""
        starts = self.line_starts
        return Span(self, starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text))


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a file, as character offsets."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def written(self) -> str:
        return self.source.text[self.start : self.end]

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)


@dataclass(frozen=True, slots=True)
class Text:
    """A scalar's value. `offsets` gives each character's place in the file, and then the end's."""

    value: str
    source: Source
    offsets: Sequence[int]

    @classmethod
    def standalone(cls, value: str, name: str) -> "Text":
        """Text that is a whole source by itself, such as a line typed at the prompt."""
        return cls(value, Source(name, value), range(len(value) + 1))

    @classmethod
    def implied(cls, value: str, span: Span) -> "Text":
        """Text that nobody wrote, but which the text at `span` stands for."""
        return cls(value, span.source, (span.start,) * (len(value) + 1))

    @property
    def span(self) -> Span:
        return self.span_of(0, len(self.value))

    def span_of(self, start: int, end: int) -> Span:
        last = self.offsets[end - 1] + 1 if end > start else self.offsets[start]
        while last < self.offsets[end] and joins_on(self.source.text[last]):  # an accent that was composed
            last += 1
        return Span(self.source, self.offsets[start], last)

    def slice(self, start: int, end: int) -> "Text":
        return Text(self.value[start:end], self.source, self.offsets[start : end + 1])

    def composed(self) -> "Text":
        """The same text in one normal form, whichever its author's system writes."""
        is_composed = unicodedata.is_normalized("NFC", self.value)
        return self if is_composed else self._respelt(composed_forms(self.value))

    def normalised(self) -> "Text":
        """Composed, and with look-alike characters made plain, except inside a "string"."""
        if self.value.isascii():
            return self
        text = self.composed()
        return text._respelt(plain_forms(text.value))

    def _respelt(self, respelling: Respelling) -> "Text":
        pieces = list(respelling)
        value = "".join(piece for _, piece in pieces)
        if value == self.value:
            return self
        offsets = (self.offsets[origin] for origin, piece in pieces for _ in piece)
        return Text(value, self.source, (*offsets, self.offsets[-1]))


def normalised(name: str) -> str:
    """A name from outside a ruleset, spelt as reading has spelt those inside."""
    return Text.standalone(name, "").normalised().value
