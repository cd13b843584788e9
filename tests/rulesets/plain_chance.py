"""The documented shuffle, written a second time and sharing nothing with the interpreter."""

import hashlib


def shuffled(cards, declared, seed, event, reversals=False):
    """The cards bottom first, as a view names them. `declared` is the declaration order."""
    stream = hashlib.shake_128(f"{seed}/chance/{event}".encode("ascii")).digest(16 * len(cards))
    words = (int.from_bytes(stream[at : at + 8], "little") for at in range(0, len(stream), 8))
    order = sorted(cards, key=declared.index)
    for i in reversed(range(1, len(order))):
        j = next(words) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return [f"{card}:reversed" if reversals and next(words) % 2 else card for card in order]
