"""A ruleset's signs as they are typed on a plain keyboard."""

import re
import unicodedata

from ...dsl.base.characters import width
from ...dsl.base.plain_text import in_ascii
from ...dsl.model import fields
from ...dsl.model.document import Mapping
from ...dsl.model.ruleset import Ruleset


class Spelling:
    """Writes any text in ASCII, and a ruleset's symbols as they are typed."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._prefixes, self._symbols = _typed(ruleset, "prefixes"), _typed(ruleset, "symbols")
        self._is_all_ascii = all(sign.isascii() for sign in (*self._prefixes, *self._symbols))
        prefix, symbol = (
            "|".join(map(re.escape, sorted(signs, key=len, reverse=True))) or "(?!)"
            for signs in (self._prefixes, self._symbols)
        )
        self._signs = re.compile(rf"(?:(?<!\w)({prefix})({symbol})(?!\w)|([^\x00-\x7f]))( *)")

    def __call__(self, text: str) -> str:
        return self._signs.sub(self._respelt, unicodedata.normalize("NFC", text))

    def _respelt(self, match: re.Match[str]) -> str:
        prefix, symbol, other, spaces = match.groups()
        if other:
            spelt = self._symbols.get(other) or self._prefixes.get(other) or other
        elif match[0].isascii() and (self._is_all_ascii or prefix.isalnum()):
            return match[0]
        else:
            spelt = f"{self._prefixes[prefix]}({self._symbols[symbol]})"
        spelt = in_ascii(spelt)
        # A longer spelling takes its room from the gap after it, so that columns stay in line.
        return spelt + " " * max(width(match[0]) - len(spelt), 1) if len(spaces) > 1 else spelt + spaces


def _typed(ruleset: Ruleset, section: str) -> dict[str, str]:
    notation = ruleset.document.root.entries.get("notation")
    entries = fields.mappings(notation, section) if isinstance(notation, Mapping) else ()
    return {sign.value: fields.string(entry, "typed", sign.value) for sign, entry in entries}
