"""Text that remembers where it was written."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Source:
    """One file: its name as messages show it, and its text with every line ending in a newline."""

    name: str
    text: str


@dataclass(frozen=True)
class Span:
    """A stretch of a file, as character offsets."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)


@dataclass(frozen=True)
class Text:
    """A scalar's value. `offsets` gives each character's place in the file, and then the end's."""

    value: str
    source: Source
    offsets: Sequence[int]

    @classmethod
    def standalone(cls, value: str, name: str) -> "Text":
        """Text that is a whole source by itself, such as a line typed at the prompt."""
        return cls(value, Source(name, value), range(len(value) + 1))

    @property
    def span(self) -> Span:
        return self.span_of(0, len(self.value))

    def span_of(self, start: int, end: int) -> Span:
        last = self.offsets[end - 1] + 1 if end > start else self.offsets[start]
        return Span(self.source, self.offsets[start], last)

    def slice(self, start: int, end: int) -> "Text":
        return Text(self.value[start:end], self.source, self.offsets[start : end + 1])
