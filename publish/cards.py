"""A game's cards as pages to cut up, and as the images that a virtual tabletop imports."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import ceil
from typing import Any

from ..dsl.model.faces import COLOURS
from ..interpreter import Rules
from ..tabletop.faces import Face, card_faces
from .typesetter import PAPERS, Document, Typesetter

# Tabletop Simulator takes from 2 by 2 to 10 by 7 cards in an image of at most 4,096 pixels each way.
_MOST_COLUMNS, _MOST_ROWS, _FEWEST_ROWS = 10, 7, 2
_CELL = (408, 570)


@dataclass(frozen=True)
class CardImage:
    """A grid of cards. Its last cell holds the back, which stands for a card that is hidden."""

    png: bytes
    columns: int
    rows: int
    cards: int


def drawn(face: Face, name: str) -> dict[str, Any]:
    """A card as the templates take it."""
    return asdict(face) | {"name": name}


class CardPrinter:
    """Prints every copy, in the order of declaration."""

    def __init__(self, rules: Rules, typesetter: Typesetter) -> None:
        self._name, self._typesetter = rules.name, typesetter
        self._cards, self._faces = rules.ruleset.cards, card_faces(rules)
        self._given = [drawn(self._faces[card.id], card.name) for card in self._cards]
        self._overflows: dict[str, None] = {}

    def pages(self, paper: str, backs: bool) -> bytes:
        return self._document("card_pages", faces=self._given, paper=PAPERS[paper], backs=backs).pdf()

    def images(self) -> Iterator[CardImage]:
        most = _MOST_COLUMNS * _MOST_ROWS - 1
        for start in range(0, len(self._given), most):
            faces = self._given[start : start + most]
            columns = min(len(faces) + 1, _MOST_COLUMNS)
            rows = max(ceil((len(faces) + 1) / columns), _FEWEST_ROWS)
            yield CardImage(self._image(faces, columns, rows), columns, rows, len(faces))

    def back_image(self) -> bytes:
        return self._image([], 1, 1)

    def warnings(self) -> list[str]:
        """Of what has been printed."""
        texts = {"the game's name": self._name}
        for card in self._cards:
            place = f'the card "{card.name[:60]}"'
            texts[place] = texts.get(place, "") + self._faces[card.id].all_text
        return [*self._overflows, *self._typesetter.lacking_signs(texts)]

    def _image(self, faces: list[dict[str, Any]], columns: int, rows: int) -> bytes:
        return self._document("card_image", faces=faces, columns=columns, rows=rows, cell=_CELL).png()

    def _document(self, template: str, **given: Any) -> Document:
        given |= {"name": self._name, "back_colour": COLOURS["navy"]}
        document = self._typesetter.document(template, given)
        for note in document.notes("overflow"):
            part = f'the {note["part"]} of "{note["card"][:60]}"'
            self._overflows[f"{part} overflows even in the smallest type, and is cut off"] = None
        return document
