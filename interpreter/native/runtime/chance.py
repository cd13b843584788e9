"""The reference's two sources of chance, bit for bit.

SHAKE-128 (FIPS 202) gives seeds and shuffles. Bots draw from the Mersenne Twister (Matsumoto and Nishimura,
1998), seeded as Python's `Random` seeds it.
"""

from itertools import accumulate

from .core import (
    List,
    Registers,
    buffer,
    half_at,
    inline,
    quad_at,
    quad_of,
    rotated,
    set_half,
    set_quad,
    shifted_down,
    unrolled,
    variables,
)

_RATE = 21
"""The words of the sponge that are taken in and given out."""
_SPONGE, _SPARE = buffer("sponge", 25), buffer("spare sponge", 25)
_SOURCES = tuple((x + 3 * y) % 5 + 5 * x for y in range(5) for x in range(5))
"""The lane that each comes from in a round."""


def _rotations() -> tuple[int, ...]:
    found, (x, y) = [0] * 25, (1, 0)
    for step in range(24):
        found[x + 5 * y], (x, y) = (step + 1) * (step + 2) // 2 % 64, (y, (2 * x + 3 * y) % 5)
    return tuple(found)


def _round_constants() -> tuple[int, ...]:
    registers = accumulate(range(167), lambda last, _: (last << 1 ^ (last >> 7) * 0x71) % 256, initial=1)
    bits = [each & 1 for each in registers]
    words = (sum(bits[7 * turn + j] << (1 << j) - 1 for j in range(7)) for turn in range(24))
    # In halves, since a list holds only numbers from LOWEST up.
    return tuple(half for word in words for half in divmod(word, 2**32))


_ROTATIONS, _ROUND_CONSTANTS = _rotations(), _round_constants()

_WORDS = 624
_QUADS = 4
LANES = 4 * _QUADS
"""Seeding one twister is a chain in which each step waits for the last, so several go side by side."""
_TWISTERS = buffer("twisters", LANES * _WORDS // 2)
"""In halves of words: the first of each lane, then the second of each, and so on."""
_KEYS = buffer("twisters' keys", LANES)
_LOW = 2**32 - 1
_UNSEEDED = tuple(
    accumulate(range(1, _WORDS), lambda x, i: 1812433253 * (x ^ x >> 30) + i & _LOW, initial=19650218)
)


class _Chance(Registers):
    absorbed: int
    squeezed: int
    twister: int
    drawn: int


_chance = _Chance()


def _permute() -> None:
    for turn in range(12):
        _round(_SPONGE, _SPARE, 2 * turn)
        _round(_SPARE, _SPONGE, 2 * turn + 1)


def _round(lanes: List, made: List, turn: int) -> None:
    """Row by row, so that few values are at hand at once."""
    columns, mixes, row = variables(5), variables(5), variables(5)
    for x in unrolled(5):
        columns[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
    for x in unrolled(5):
        mixes[x] = columns[(x + 4) % 5] ^ rotated(columns[(x + 1) % 5], 1)
    for y in unrolled(5):
        for x in unrolled(5):
            row[x] = rotated(
                lanes[_SOURCES[x + 5 * y]] ^ mixes[(x + 3 * y) % 5], _ROTATIONS[_SOURCES[x + 5 * y]]
            )
        for x in unrolled(5):
            made[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5])
    made[0] ^= _ROUND_CONSTANTS[2 * turn] << 32 | _ROUND_CONSTANTS[2 * turn + 1]


def open_sponge() -> None:
    """What is absorbed from now on must be shorter than the rate."""
    for lane in unrolled(25):
        _SPONGE[lane] = 0
    _chance.absorbed = 0


@inline
def _absorb(byte: int) -> None:
    _SPONGE[_chance.absorbed >> 3] |= byte << ((_chance.absorbed & 7) << 3)
    _chance.absorbed += 1


def absorb_text(text: List | bytes) -> None:
    for byte in text:
        _absorb(byte)


def absorb_number(number: int) -> None:
    if number < 0:
        absorb_text(b"-")
        number = -number
    if number > 9:
        absorb_number(number // 10)
    _absorb(48 + number % 10)


def close_sponge() -> None:
    _absorb(0x1F)
    _SPONGE[_RATE - 1] |= -(2**63)
    _chance.squeezed = _RATE


@inline
def squeeze() -> int:
    if _chance.squeezed == _RATE:
        _permute()
        _chance.squeezed = 0
    _chance.squeezed += 1
    return int(_SPONGE[_chance.squeezed - 1])


def derived() -> int:
    """The seed that follows from what has been absorbed."""
    close_sponge()
    return shifted_down(squeeze(), 11)


def seed_twisters(seeds: List) -> None:
    """One for each lane."""
    for lane in range(LANES):
        set_half(_KEYS, lane, (seeds[lane] >> 32) + 1 if seeds[lane] >> 32 else seeds[lane])
        set_half(_KEYS, LANES + lane, seeds[lane])
    last = variables(_QUADS, quads=True)
    for each in unrolled(_QUADS):
        last[each] = quad_of(_UNSEEDED[0])
    for step in range(1, _WORDS + 1):
        place = step if step < _WORDS else 1
        for each in unrolled(_QUADS):
            old = quad_of(_UNSEEDED[place]) if step < _WORDS else quad_at(_TWISTERS, _QUADS + each)
            key = quad_at(_KEYS, (step & 1) * _QUADS + each)
            last[each] = (old ^ (last[each] ^ last[each] >> 30) * quad_of(1664525)) + key
            set_quad(_TWISTERS, place * _QUADS + each, last[each])
    for step in range(2, _WORDS + 1):
        place = step if step < _WORDS else 1
        for each in unrolled(_QUADS):
            old = quad_at(_TWISTERS, place * _QUADS + each)
            last[each] = (old ^ (last[each] ^ last[each] >> 30) * quad_of(1566083941)) - quad_of(place)
            set_quad(_TWISTERS, place * _QUADS + each, last[each])
    for each in unrolled(_QUADS):
        set_quad(_TWISTERS, each, quad_of(2**31))


@inline
def use_twister(lane: int) -> None:
    _chance.twister, _chance.drawn = lane, 0


@inline
def _twist() -> int:
    """Each word is made anew as it is drawn, since most games draw only a few."""
    lane, place = _chance.twister, _chance.drawn
    following = place + 1 if place < _WORDS - 1 else 0
    far = place + (397 if place < 227 else -227)
    word = half_at(_TWISTERS, place * LANES + lane) & 2**31
    word |= half_at(_TWISTERS, following * LANES + lane) & 2**31 - 1
    word = half_at(_TWISTERS, far * LANES + lane) ^ word >> 1 ^ -(word & 1) & 0x9908B0DF
    set_half(_TWISTERS, place * LANES + lane, word)
    _chance.drawn = following
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


def random_number() -> float:
    """From 0 up to 1."""
    high = _twist() >> 5
    return float(high << 26 | _twist() >> 6) * 2.0**-53
