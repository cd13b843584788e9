"""Reading back what was printed."""

import pypdfium2

from tests.playtest.audit.checking_tools import cardwright, save, tiny

SHEET = """Name,Count,Cost,Type,Text
Well,7,2,site,Draw water.
Inn,3,4,site,Rest here.
Pilgrim,1,3,guest,Walk on.
"""


def save_sheet_game(folder, sheet=SHEET, face=None, alike="false", **parts):
    """The tiny game, with the cards of a sheet."""
    group = {"each": "kinds", "copies": "count", "alike": alike} | ({"face": face} if face else {})
    game = tiny(tables=None, cards=None, **parts).replace("tables: null", "tables: {kinds: kinds.csv}")
    save(folder, {"kinds.csv": sheet, "game.yaml": game.replace("cards: null", f"cards: {{pack: {group}}}")})


def printed(folder, *arguments):
    """What the command said, and the pages of the PDF that it wrote."""
    result = cardwright(folder, *arguments, "-o", "out.pdf")
    assert result.exit_code == 0, result.output
    return result.stderr, list(pypdfium2.PdfDocument((folder / "out.pdf").read_bytes()))


def text_of(*pages):
    return " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())


def boxes_of(page, words):
    """Left, bottom, right and top of each place that has these words, in millimetres."""
    text, boxes = page.get_textpage(), []
    search = text.search(words, match_case=True)
    while found := search.get_next():
        lefts, bottoms, rights, tops = zip(
            *(text.get_charbox(found[0] + n) for n in range(found[1])), strict=True
        )
        boxes.append([side * 25.4 / 72 for side in (min(lefts), min(bottoms), max(rights), max(tops))])
    return boxes
