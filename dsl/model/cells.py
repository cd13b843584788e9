"""What reading, merging and checking agree on about a table's headings, keys and lists."""

import re
from collections import Counter
from collections.abc import Iterable

from ..base.characters import find_all, is_word
from ..base.source import Text, normalised

CARD_ID = re.compile(r"[^\s,:\"'\[\]]{1,100}")
NO_VALUE = ("", "none", "-")

_LONGEST_MADE_ID = 60
_ITEM = re.compile(r"[^\s,;、，](?:[^\n,;、，]*[^\s,;、，])?")


def _joined_words(text: str) -> str:
    return "_".join(find_all(r"[^\W_]+", re.sub("['’]", "", normalised(text))))


def tidy_heading(heading: str) -> str:
    """`effect_text` for "Effect Text". A heading that is only signs, such as a suit, stays as it is."""
    return "number" if heading == "#" else _joined_words(heading.lower()) or heading


def aliases(headings: Iterable[str]) -> dict[str, str]:
    """Each heading under its tidy name, unless that name is taken or could mean two."""
    tidy = {heading: tidy_heading(heading) for heading in headings}
    uses = Counter(tidy.values())
    return {name: heading for heading, name in tidy.items() if uses[name] == 1 and name != heading}


def numbers_heading(table: str) -> str:
    """The heading of the key that a table is given when it has none of its own."""
    return f"{table}_row"


def made_ids(keys: list[str]) -> dict[str, str]:
    """For each key, a different word that a person can type and a rule can name."""
    plain = {key for key in keys if is_word(key) and len(key) <= _LONGEST_MADE_ID and normalised(key) == key}
    taken, repeats, ids = set(plain), Counter[str](), {}
    for key in keys:
        id = stem = key if key in plain else _as_one_word(key)
        while key not in plain and id in taken:
            repeats[stem] += 1
            id = f"{stem}_v{repeats[stem] + 1}"
        taken.add(id)
        ids[key] = id
    return ids


def _as_one_word(name: str) -> str:
    id = (
        _joined_words(re.sub(r"(?<!\w)-(?=\d)", " minus ", name.replace("+", " plus ")))[
            :_LONGEST_MADE_ID
        ].rstrip("_")
        or "card"
    )
    # Tower_2 is the second copy of Tower, so no made id ends like that.
    return re.sub(r"(\d?)_(\d+)$", lambda end: f"{end[1]}_n{end[2]}" if end[1] else end[2], id)


def list_items(cell: Text) -> list[Text]:
    """Commas, semicolons and line breaks part the items of a cell in a column of lists."""
    if cell.value in NO_VALUE:
        return []
    return [cell.slice(*item.span()) for item in _ITEM.finditer(cell.value)]
