"""Guessing which known word a misspelt one was meant to be."""

import string
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice

# These bound the cost of one guess, since a file may hold thousands of names and of mistakes.
_MOST_SCANNED = 2_500
_MOST_MEASURED = 8
_LONGEST_WORD = 80


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is fewest slips away, if any is close."""
    if not word or len(word) > _LONGEST_WORD:
        return None
    if isinstance(known, Set | Mapping) and len(known) > _MOST_SCANNED // 10:
        found = [guess for guess in _one_slip_from(word) if guess in known and guess != word]
        if found or len(known) > _MOST_SCANNED:
            known = found
    folded = word.casefold()
    letters = set(folded)
    allowed = 1 + len(word) // 5 if len(word) > 1 else 0
    close, longer_or_shorter = [], []
    for candidate in islice(known, _MOST_SCANNED):
        other = candidate.casefold()
        if candidate == word:
            continue
        if abs(len(other) - len(folded)) <= max(allowed, 1) and len(letters ^ set(other)) <= 2 * allowed + 1:
            close.append(_differing_parts(folded, other) + (candidate,))
        if min(len(folded), len(other)) >= 4 and (folded in other or other in folded):
            longer_or_shorter.append(candidate)
    close.sort(
        key=lambda parts: (
            parts[0][::-1] != parts[1],
            max(len(parts[0]), len(parts[1])),
            len(parts[0] + parts[1]),
            parts[2],
        )
    )
    ranked = []
    for typed, meant, candidate in close[:_MOST_MEASURED]:
        slips = _slips(typed, meant) if len(typed) * len(meant) <= 400 else _LONGEST_WORD
        if slips <= allowed or (slips == 1 and not typed):
            # Among equals, letters swapped, doubled or left out are likelier than a wrong or an extra one.
            is_doubled = not meant and typed * 2 in folded
            unlikelihood = 0 if sorted(typed) == sorted(meant) or is_doubled else 1 if not typed else 2
            ranked.append((slips, unlikelihood, word[0] != candidate[:1], candidate))
    if ranked:
        return min(ranked)[-1]
    return min(longer_or_shorter, key=lambda other: (abs(len(other) - len(word)), other), default=None)


def _one_slip_from(word: str) -> Iterator[str]:
    yield from (word.lower(), word.upper(), word.capitalize())
    alphabet = (string.ascii_uppercase if word.isupper() else string.ascii_lowercase) + string.digits + "_"
    for index in range(len(word) + 1):
        head, tail = word[:index], word[index:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + tail[1:]


def _differing_parts(a: str, b: str) -> tuple[str, str]:
    """The two words without the start and the end that they share."""
    shortest = min(len(a), len(b))
    head = tail = 0
    while head < shortest and a[head] == b[head]:
        head += 1
    while head + tail < shortest and a[-1 - tail] == b[-1 - tail]:
        tail += 1
    return a[head : len(a) - tail], b[head : len(b) - tail]


def _slips(a: str, b: str) -> int:
    """Letters added, dropped or changed, or neighbours swapped, to make one word the other."""
    earlier: list[int] = []
    previous = list(range(len(b) + 1))
    for i, letter in enumerate(a):
        row = [i + 1]
        for j, other in enumerate(b):
            cost = min(previous[j + 1] + 1, row[j] + 1, previous[j] + (letter != other))
            if i and j and letter == b[j - 1] and other == a[i - 1]:
                cost = min(cost, earlier[j - 1] + 1)
            row.append(cost)
        earlier, previous = previous, row
    return previous[-1]
