"""The rulebook as pages to hand out."""

from collections.abc import Sequence
from typing import Any, assert_never

from ..interpreter import Rules
from ..tabletop.faces import card_faces
from ..tabletop.rulebook.contents import Section
from ..tabletop.rulebook.formats import Block, Heading, Points, Table, Verbatim, texts_of
from .cards import drawn
from .typesetter import PAPERS, Typesetter

_CARDS_SHOWN = 4


def printed_rulebook(
    rules: Rules, sections: Sequence[Section], typesetter: Typesetter, paper: str
) -> tuple[bytes, list[str]]:
    """The PDF, and warnings."""
    faces = card_faces(rules)
    kinds = list({faces[card.id]: card.name for card in rules.ruleset.cards}.items())
    count = min(_CARDS_SHOWN, len(kinds))
    shown = [kinds[n * (len(kinds) - 1) // max(count - 1, 1)] for n in range(count)]
    given = {
        "paper": PAPERS[paper],
        "faces": [drawn(face, name) for face, name in shown],
        "sections": [{"title": title, "blocks": [*map(_given, blocks)]} for title, blocks in sections],
    }
    texts = {
        f'the section "{title[:60]}"': " ".join([title, *texts_of(blocks)]) for title, blocks in sections
    }
    texts |= {f'the card "{name[:60]}"': face.all_text for face, name in shown}
    return typesetter.document("rulebook", given).pdf(), typesetter.lacking_signs(texts)


def _given(block: Block) -> dict[str, Any]:
    match block:
        case str():
            return {"kind": "paragraph", "text": block}
        case Heading(text):
            return {"kind": "heading", "text": text}
        case Verbatim(text):
            return {"kind": "verbatim", "text": text}
        case Points():
            return {"kind": "points", "items": list(block.marked())}
        case Table(rows):
            return {"kind": "table", "rows": rows}
        case _:
            assert_never(block)
