"""Quick chance for games that nobody sees: SplitMix64 (Steele, Lea and Flood, 2014)."""

from .core import buffer, inline, shifted_down

PLAY, DEALS, CHOICE = range(3)
"""Streams: for the moves of a playout, for redealing, and for the search's own choices."""
_STREAMS = buffer("streams", 3)


@inline
def mixed(word: int) -> int:
    word = (word ^ shifted_down(word, 30)) * 0xBF58476D1CE4E5B9
    word = (word ^ shifted_down(word, 27)) * 0x94D049BB133111EB
    return word ^ shifted_down(word, 31)


def seed_stream(stream: int, seed: int) -> None:
    _STREAMS[stream] = mixed(3 * seed + stream)


def _next(stream: int) -> int:
    _STREAMS[stream] += 0x9E3779B97F4A7C15
    return mixed(_STREAMS[stream])


@inline
def fraction(stream: int) -> float:
    """From 0 up to 1."""
    return float(shifted_down(_next(stream), 11)) * 2.0**-53


@inline
def one_below(stream: int, limit: int) -> int:
    return shifted_down(shifted_down(_next(stream), 32) * limit, 32)
