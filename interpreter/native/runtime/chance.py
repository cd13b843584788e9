"""The reference's two sources of chance, bit for bit.

SHAKE-128 (FIPS 202) gives seeds and shuffles. Bots draw from the Mersenne Twister (Matsumoto and Nishimura,
1998), seeded as Python's `Random` seeds it.
"""

from itertools import accumulate

from .core import List, Registers, buffer, inline, rotated, shifted_down, unrolled, variables

_RATE = 21
"""The words of the sponge that are taken in and given out."""
_SPONGE = buffer("sponge", 25)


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
LANES = 4
"""Seeding one twister is a chain in which each step waits for the last, so several go side by side."""
_TWISTERS = buffer("twisters", LANES * _WORDS)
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
    lanes, moved, columns = variables(25), variables(25), variables(5)
    for lane in unrolled(25):
        lanes[lane] = _SPONGE[lane]
    for turn in range(24):
        for x in unrolled(5):
            columns[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
        for x in unrolled(5):
            mix = columns[(x + 4) % 5] ^ rotated(columns[(x + 1) % 5], 1)
            for y in unrolled(5):
                moved[y + (2 * x + 3 * y) % 5 * 5] = rotated(lanes[x + 5 * y] ^ mix, _ROTATIONS[x + 5 * y])
        for y in unrolled(5):
            for x in unrolled(5):
                lanes[x + 5 * y] = moved[x + 5 * y] ^ (
                    ~moved[(x + 1) % 5 + 5 * y] & moved[(x + 2) % 5 + 5 * y]
                )
        lanes[0] ^= _ROUND_CONSTANTS[2 * turn] << 32 | _ROUND_CONSTANTS[2 * turn + 1]
    for lane in unrolled(25):
        _SPONGE[lane] = lanes[lane]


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
    last, even, odd = variables(LANES), variables(LANES), variables(LANES)
    for lane in unrolled(LANES):
        last[lane], odd[lane] = _UNSEEDED[0], seeds[lane] & _LOW
        even[lane] = (seeds[lane] >> 32) + 1 if seeds[lane] >> 32 else odd[lane]
    for place in range(1, _WORDS):
        for lane in unrolled(LANES):
            key = odd[lane] if place & 1 else even[lane]
            last[lane] = (_UNSEEDED[place] ^ _stirred(last[lane], 1664525)) + key & _LOW
            _TWISTERS[place + lane * _WORDS] = last[lane]
    for lane in unrolled(LANES):
        last[lane] = (_TWISTERS[1 + lane * _WORDS] ^ _stirred(last[lane], 1664525)) + even[lane] & _LOW
        _TWISTERS[1 + lane * _WORDS] = last[lane]
    for place in range(2, _WORDS):
        for lane in unrolled(LANES):
            last[lane] = (_TWISTERS[place + lane * _WORDS] ^ _stirred(last[lane], 1566083941)) - place & _LOW
            _TWISTERS[place + lane * _WORDS] = last[lane]
    for lane in unrolled(LANES):
        _TWISTERS[1 + lane * _WORDS] = (
            _TWISTERS[1 + lane * _WORDS] ^ _stirred(last[lane], 1566083941)
        ) - 1 & _LOW
        _TWISTERS[lane * _WORDS] = 2**31


@inline
def _stirred(word: int, factor: int) -> int:
    return (word ^ word >> 30) * factor


@inline
def use_twister(lane: int) -> None:
    _chance.twister, _chance.drawn = lane * _WORDS, 0


@inline
def _twist() -> int:
    """Each word is made anew as it is drawn, since most games draw only a few."""
    first, place = _chance.twister, _chance.drawn
    following = place + 1 if place < _WORDS - 1 else 0
    _chance.drawn = following
    word = _TWISTERS[first + place] & 2**31 | _TWISTERS[first + following] & 2**31 - 1
    word = _TWISTERS[first + place + (397 if place < 227 else -227)] ^ word >> 1 ^ -(word & 1) & 0x9908B0DF
    _TWISTERS[first + place] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return int(word ^ word >> 18)


def random_number() -> float:
    """From 0 up to 1."""
    high = _twist() >> 5
    return float(high << 26 | _twist() >> 6) * 2.0**-53
