"""The exceptions by which compiled rules stop."""

from ..dsl.base.diagnostics import Code, InputError


class SetupError(InputError):
    """The options, the number of players or the stack do not fit the ruleset."""


class Fault(Exception):
    """A rule cannot be carried out. Whoever catches this knows where that rule was written."""

    def __init__(self, message: str, code: Code = Code.FAILED_RULE) -> None:
        super().__init__(message)
        self.code = code


class GameOver(Exception):
    """An `end` was reached."""


class LeaveStep(Exception):
    """A `leave` that names some step further out."""

    def __init__(self, step: str) -> None:
        self.step = step
