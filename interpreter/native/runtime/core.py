"""The words of native code, and the few things that the translator itself provides."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar, cast

Word = Any
"""A whole number from LOWEST up is itself. Below that lie none, words, lists and small fractions."""

UNSET = -(2**63)
FIRST_WORD = UNSET + 1
NONE = UNSET + 2**32 - 1
LIST = UNSET + 2**32
"""Added to the address of a list's length. Its items follow that."""
FRACTION = UNSET + 2**61
"""Added to the numerator, raised by MOST_ABOVE and shifted, and the denominator."""
BELOW_BITS = 24
MOST_ABOVE = 2**36
LOWEST = -(2**62)

BYTES = 8
"""Of a word."""

F = TypeVar("F")


class Trap(Exception):
    """Native code gives up: a rule fails, or a value or a list is beyond it. The reference tells which."""


class List(int):
    """A list in memory. Nothing tests an index against its length."""

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, place: int) -> Word:
        raise NotImplementedError

    def __setitem__(self, place: int, item: Word) -> None:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Word]:
        raise NotImplementedError


class Game(NamedTuple):
    """The facts of one ruleset, as `Layout` has most of them. A function is a number that `invoke` takes."""

    players: int
    teams: int
    everyone: int
    cards: int
    first_zone: int
    zones_end: int
    sight: int
    where: int
    shown: int
    reversed: int
    origin: int
    first_variable: int
    first_local: int
    initial: Any
    """The state that a game starts from. Each zone's slot has a pile with room for all the cards."""
    initial_piles: Any
    owners: Any
    """This and the next three have an item for each slot up to the last zone."""
    audiences: Any
    seen_by: Any
    is_hand: Any
    secrets: Any
    """(slot, who sees it, its card or none) for the variables that a seat may not see."""
    card_arguments: Any
    """(slot, whether it is a list) for the arguments of actions that hold cards."""
    first_block: int
    blocks: Any
    decisions: Any
    """For each, its choices; see `play.py`."""
    most_choices: int
    has_last_resorts: bool
    bots: Any
    """For each of the ruleset's own, a function or none for each action, which rates a pick."""
    bots_ask_origins: bool
    reported: Any
    """The slots of the scores and the counters."""
    measures: Any
    all_cards: Any
    faces: Any
    """For each card, the first of the copies that are alike with it."""
    sides: Any
    """The seats of each team, or each seat by itself."""
    rivals: Any
    """For each seat from 1, those of the other sides."""
    estimate: Any
    """A function of a seat, or none."""
    lowest_wins: bool
    is_won_by_scores: bool
    is_sealed: Any
    """For each decision."""
    is_secret: Any
    """For each action, whether others do not see its picks."""
    places: int
    """How many steps and rules there are to reach."""


class Buffer(NamedTuple):
    """Stands for a list with room for so many items, which keeps its place in memory."""

    name: str
    room: Callable[[Game], int]


def buffer(name: str, room: int | Callable[[Game], int]) -> List:
    """The host finds it by its name."""
    return cast(List, Buffer(name, room if callable(room) else lambda game: room))


class Registers:
    """Variables of the whole module. Each class that extends this declares some."""


GAME = cast(Game, None)
state = buffer("state", lambda game: len(game.initial))


def inline(function: F) -> F:
    """Marks a function that is written out wherever it is called."""
    return function


def export(function: F) -> F:
    """Marks a function that the host calls."""
    return function


def unrolled(count: int) -> range:
    """A loop over this is written out round by round."""
    return range(count)


def variables(count: int, quads: bool = False) -> list[Word]:
    """So many local variables. Their indexes must be known while translating."""
    raise NotImplementedError


def set_length(items: List, length: int) -> None:
    raise NotImplementedError


def copy_items(target: List, source: List, count: int) -> None:
    """The first so many, without the length."""
    raise NotImplementedError


def half_at(items: List, place: int) -> int:
    """This and the next take a list to hold numbers of 32 bits."""
    raise NotImplementedError


def set_half(items: List, place: int, number: int) -> None:
    raise NotImplementedError


def quad_of(number: int) -> Word:
    """A quad is four numbers of 32 bits. `+`, `-`, `*`, `^` and `>>` work on all four at once."""
    raise NotImplementedError


def quad_at(items: List, place: int) -> Word:
    """This and the next take a list to hold quads."""
    raise NotImplementedError


def set_quad(items: List, place: int, quad: Word) -> None:
    raise NotImplementedError


def invoke(function: Word, *arguments: Word) -> Word:
    """Calls a function of the IR."""
    raise NotImplementedError


def rotated(word: int, bits: int) -> int:
    """To the left."""
    raise NotImplementedError


def shifted_down(word: int, bits: int) -> int:
    """This and the next two take a word to have no sign."""
    raise NotImplementedError


def remainder(word: int, divisor: int) -> int:
    raise NotImplementedError


def is_below(word: int, limit: int) -> bool:
    raise NotImplementedError


def square_root(number: float) -> float:
    raise NotImplementedError


def float_in(word: Word) -> float:
    """The float whose bits a list holds."""
    raise NotImplementedError


def bits_of(number: float) -> Word:
    raise NotImplementedError
