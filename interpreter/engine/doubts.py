"""The counts by which search owns up to what it could not do well."""

from dataclasses import dataclass


@dataclass
class Doubts:
    """How much of what search did was less than it should be."""

    followed: int = 0
    loose: int = 0
    """Of the moves that it followed, those that it could not explain."""
    playouts: int = 0
    failed: int = 0
    decisions: int = 0
    hasty: int = 0
    """Of its decisions, those that it made with the far simpler search of the reference."""
    blind: int = 0
    """Those that it made at random, since no guess stood at the right place in the rules."""

    def add(self, other: "Doubts") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)
