"""The exceptions by which a game refuses something, and by which compiled rules stop."""

from typing import Any, Literal

from ..dsl.base.diagnostics import Code, InputError


class SetupError(InputError):
    """The options, the number of players, the stack or the rolls do not fit the ruleset."""


class RollError(SetupError):
    """A roll is fixed as something that it cannot come to."""

    place = 0
    """Among the fixed rolls."""


class IllegalAction(ValueError):
    """An action was refused, and nothing has changed.

    `kind` is "invalid" if the text names no action, "ambiguous" if it fits several, and otherwise "illegal".
    """

    listed: frozenset[tuple[str, tuple[Any, ...]]] = frozenset()
    """Private: the legal moves that the reason offers instead, by action and picks."""

    def __init__(
        self,
        reason: str,
        rule: str | None = None,
        kind: Literal["invalid", "ambiguous", "illegal"] = "illegal",
    ) -> None:
        super().__init__(reason, rule, kind)
        self.reason, self.rule, self.kind = reason, rule, kind

    def __str__(self) -> str:
        return f"{self.reason} [rule: {self.rule}]" if self.rule else self.reason


class Unsuited(Exception):
    """Native code cannot play this ruleset, or cannot run here. The message says why, for the user."""


class Fault(Exception):
    """A rule cannot be carried out. Whoever catches this knows where that rule was written."""

    def __init__(self, message: str = "", code: Code = Code.FAILED_RULE, about: object = None) -> None:
        """`about` is the value at fault."""
        super().__init__(message)
        self.code, self.about = code, about


class NoValue(Fault):
    """Something is none, where that will not do."""


class NoEntry(Fault):
    """A table has nothing for the key that this is `about`."""
