"""What to call, in English, the things that a ruleset names."""

import re
from collections.abc import Mapping

from ..dsl.model.types import UNKNOWN, Kind, Type

Names = Mapping[str, str]
"""The phrase for each local name."""

_PREPOSITIONS = ("on", "in", "to", "from", "as", "for", "at", "with", "onto", "into", "by")
_NO_NOUNS = re.compile(r"[A-Za-z]{1,2}\d?|who|whom|what|which|each|one|some|other")
_PARTICIPLES = re.compile(r"\w{3,}ed|away|out|won|lost|kept|laid|found|held|sold|spent|taken|drawn|built")
_THINGS = (Kind.CARD, Kind.PLAYER, Kind.TEAM, Kind.ZONE)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def label(name: str) -> str:
    """As a heading."""
    return capitalised(spaced(name))


def bare(phrase: str) -> str:
    return phrase.removeprefix("the ")


def noun(name: str, kind: Kind = Kind.UNKNOWN) -> str:
    """For a term, a variable or any other name that its author meant as words."""
    words = spaced(name)
    if name in ("seat", "actor"):
        return "the player"
    if words.partition(" ")[0] in _PREPOSITIONS:
        return f'"{words}"'
    return f"the {words} card" if kind is Kind.CARD and "card" not in words else f"the {words}"


def zone_noun(name: str) -> str:
    """With no article, since a zone may have an owner."""
    words = spaced(name)
    if words.partition(" ")[0] in _PREPOSITIONS:
        return f"cards {words}"
    return f"{words} pile" if _PARTICIPLES.fullmatch(words) else words


def with_local(names: Names, name: str, type: Type = UNKNOWN) -> Names:
    """Adds a pick, a parameter, a loop's item or a `let`, by a phrase that none of the others has."""
    phrase = _local_noun(name, type)
    if any(taken == phrase for other, taken in names.items() if other != name):
        # "The other card" would say that the two cannot be the same.
        phrase = f"{bare(phrase)} {_as_sign(name)}"
    return {**names, name: phrase}


def _local_noun(name: str, type: Type) -> str:
    """A name such as `p` or `who` gives way to what it holds. One for a number reads as in algebra."""
    is_preposition = name in _PREPOSITIONS
    if not is_preposition and not _NO_NOUNS.fullmatch(name):
        return noun(name, type.kind)
    if type.kind in _THINGS or type.item.kind in _THINGS:
        thing = type.item.plural if type.kind is Kind.LIST else type.kind
        return f"the {'chosen ' * is_preposition}{'other ' * (name == 'other')}{thing}"
    return "the chosen one" if is_preposition else _as_sign(name)


def _as_sign(name: str) -> str:
    return name.upper() if len(name) <= 2 else f'"{name}"'
