"""The one door for chance. Its whole state is a seed and two counters, and it is the same in every Python."""

import struct
from collections.abc import Iterator
from hashlib import shake_128
from operator import mod

GAME_SEEDS = 10**15
"""A spreadsheet keeps only 15 digits of a number."""


def words(seed: int, label: str, count: int) -> tuple[int, ...]:
    """The first little-endian 64-bit words of SHAKE-128 of "{seed}/{label}"."""
    return struct.unpack(f"<{count}Q", shake_128(f"{seed}/{label}".encode()).digest(8 * count))


def derive(seed: int, label: str) -> int:
    """A seed for something else, such as a bot or one game of many. It is safe as a JSON number."""
    return words(seed, label, 1)[0] >> 11


def game_seed(run: int, game: int) -> int:
    """The seed of one game of a run."""
    return derive(run, f"game/{game}") % GAME_SEEDS


def quick_fractions(luck: int) -> Iterator[float]:
    """From 0 up to 1: what bots draw in a game that nobody sees, as in `native/runtime/luck.py`."""

    def mixed(word: int) -> int:
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        return word ^ word >> 31

    stream = mixed(3 * luck)
    while True:
        stream = (stream + 0x9E3779B97F4A7C15) % 2**64
        yield (mixed(stream) >> 11) * 2.0**-53


def roll(sides: int, seed: int, event: int) -> int:
    """A place in a list of so many."""
    return words(seed, f"roll/{event}", 1)[0] % sides


def shuffle(cards: list[int], seed: int, event: int, reversals: bool = False) -> list[bool]:
    """Shuffles in place. With `reversals`, also says which of the cards, from the bottom, are reversed."""
    cards.sort()
    size = len(cards)
    swaps = size - 1 if size else 0
    drawn = words(seed, f"chance/{event}", swaps + size if reversals else swaps)
    for other in map(mod, drawn, range(size, 1, -1)):
        size -= 1
        cards[size], cards[other] = cards[other], cards[size]
    return [bool(word & 1) for word in drawn[swaps:]] if reversals else []
