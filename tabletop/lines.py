"""What the tabletop has to say, a line at a time."""

from typing import Literal, NamedTuple

COLUMNS = 80
"""What is laid out in columns is no wider than this."""

Tone = Literal["plain", "strong", "detail", "warning"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"
