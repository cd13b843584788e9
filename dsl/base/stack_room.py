"""Room on Python's stack for the deepest ruleset that the limits allow."""

import sys

from .limits import MAX_NESTING

_FRAMES_PER_LEVEL = 60


def make_stack_room() -> None:
    """Steps and expressions each nest to the limit, and a level takes several frames of the checker."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * _FRAMES_PER_LEVEL))
