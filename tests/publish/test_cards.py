"""`cardwright cards`"""

import sys
from pathlib import Path

import matplotlib
import pytest
from PIL import Image

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import load
from cardwright.publish.cards import drawn
from cardwright.publish.typesetter import Typesetter
from cardwright.tabletop.faces import card_faces
from tests.playtest.audit.checking_tools import cardwright
from tests.publish.printing_tools import boxes_of, printed, save_sheet_game, text_of

HEAD = "Name,Count,Text\n"


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_every_copy_is_printed_nine_to_a_page(tmp_path, paper, size):
    save_sheet_game(tmp_path)
    said, pages = printed(tmp_path, "cards", "game.yaml", "--paper", paper)
    assert said == "Wrote out.pdf: 11 cards\n"
    assert [tuple(map(round, page.get_size())) for page in pages] == [size, size]
    counts = [[text_of(page).count(name) for name in ("Well", "Inn", "Pilgrim")] for page in pages]
    assert counts == [[7, 2, 0], [0, 1, 1]]
    assert "Walk on. COST 3 TYPE guest" in text_of(pages[1])
    first, beside, _, below, *_ = boxes_of(pages[0], "Well")
    assert (beside[0] - first[0], first[1] - below[1]) == pytest.approx((63, 88), abs=0.01)


def test_cut_marks_stand_in_the_margin_at_each_cut(tmp_path):
    save_sheet_game(tmp_path)
    image = printed(tmp_path, "cards", "game.yaml")[1][0].render(scale=2).to_pil().convert("L")
    per_mm = image.width / 210
    row = [image.getpixel((x, round(13 * per_mm))) for x in range(image.width)]
    assert {round(x / per_mm - 10.5) for x, shade in enumerate(row) if shade < 250} == {0, 63, 126, 189}


def test_each_back_lies_behind_a_card(tmp_path):
    save_sheet_game(tmp_path)
    pages = printed(tmp_path, "cards", "game.yaml", "--backs")[1]
    assert [text_of(page).count("Tiny") for page in pages] == [0, 9, 0, 2]
    fronts = [(box[0] + box[2]) / 2 for name in ("Inn", "Pilgrim") for box in boxes_of(pages[2], name)]
    backs = [210 - (box[0] + box[2]) / 2 for box in boxes_of(pages[3], "Tiny")]
    assert sorted(backs) == pytest.approx(fronts, abs=0.5)


def test_images_are_grids_that_a_virtual_tabletop_takes(tmp_path):
    save_sheet_game(tmp_path, f"{HEAD}Well,70,Draw.\n")
    result = cardwright(tmp_path, "cards", "game.yaml", "-o", "deck.png", "--backs")
    assert result.stderr.splitlines() == [
        "Wrote deck.png: 69 cards, in a grid 10 wide and 7 high",
        "Wrote deck-2.png: 1 card, in a grid 2 wide and 2 high",
        "Wrote deck-back.png",
    ]
    full, rest, back = (Image.open(tmp_path / f"deck{end}.png") for end in ("", "-2", "-back"))
    assert (full.size, rest.size, back.size) == ((4080, 3990), (816, 1140), (408, 570))
    in_title = (60, 45)
    assert rest.getpixel(in_title) == full.getpixel((8 * 408 + 60, 6 * 570 + 45)) != back.getpixel(in_title)
    assert rest.getpixel((408 + 204, 570 + 170)) == back.getpixel((204, 170))


@pytest.mark.parametrize("text", ["and so on " * 60 + "Last", "W" * 22 + "Last"])
def test_text_shrinks_to_stay_on_its_card(tmp_path, text):
    save_sheet_game(tmp_path, f"{HEAD}{'M' * 16}End,1,{text}\n")
    said, [page] = printed(tmp_path, "cards", "game.yaml")
    assert "Warning" not in said
    for _, bottom, right, _ in boxes_of(page, "Last") + boxes_of(page, "End"):
        assert right < 10.5 + 63 - 4 and bottom > 297 - 16.5 - 88 + 4


@pytest.mark.parametrize(
    ("row", "face", "part"),
    [
        ("Saga,2," + "and so on " * 300, None, "text"),
        ("Saga,2," + "W" * 80, None, "text"),
        ("Saga,2,Short.", {"title": "{name}" + " of old" * 40}, "title"),
        ("Saga,2,Short.", {"top_left": "Incomprehensible"}, "corner"),
    ],
)
def test_a_card_that_overflows_is_named_once(tmp_path, row, face, part):
    save_sheet_game(tmp_path, f"{HEAD}Ode,1,\n{row}\n", face)
    said, _ = printed(tmp_path, "cards", "game.yaml")
    assert said.count(f'Warning: the {part} of "Saga" overflows') == 1 == said.count("Saga")


@pytest.mark.parametrize(
    "text", ["♠♥♦♣ ← → ⇒ ★ é ñ Ż ő Привет λ", '#panic("x") *a* _b_ $c$ <d> @e // f -- g \\u{41} ] `h`']
)
def test_signs_print_and_text_stays_text(tmp_path, text):
    save_sheet_game(
        tmp_path,
        face={"title": "Signs"},
        sheet=f'Name,Count,Note\nOde,1,"{text.replace(chr(34), chr(34) * 2)}"\n',
    )
    said, pages = printed(tmp_path, "cards", "game.yaml")
    assert "Warning" not in said and text.replace(" ", "") in text_of(*pages).replace(" ", "")


def test_a_sign_that_no_font_has_is_named_and_a_font_can_be_added(tmp_path):
    save_sheet_game(tmp_path, f"{HEAD}Ode,1,é\nCat,2,Gain ♥ and 🐱.\n")
    said, _ = printed(tmp_path, "cards", "game.yaml")
    assert said.count("no font has") == 1 and '"🐱" (U+1F431 cat face), in the card "Cat"' in said
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    assert "Warning" not in printed(tmp_path, "cards", "game.yaml", "--font", str(font))[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.docx"], "must end in .pdf or .png"),
        (["-o", "out.pdf", "--font", "kinds.csv"], "is not a font"),
    ],
)
def test_a_bad_argument_writes_nothing(tmp_path, arguments, message):
    save_sheet_game(tmp_path)
    result = cardwright(tmp_path, "cards", "game.yaml", *arguments)
    assert result.exit_code == 2 and message in result.output and not list(tmp_path.glob("out.*"))


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.delitem(sys.modules, "cardwright.publish.typesetter")
    result = cardwright(tmp_path, "cards", "kuhn-poker", "-o", "out.pdf")
    assert result.exit_code == 1 and "[print]" in result.output


def test_every_shipped_face_prints_whole():
    faces = {face: id for game in shipped_names() for id, face in card_faces(load(game)).items()}
    given = {"name": "All", "paper": "a4", "backs": False, "faces": [drawn(*each) for each in faces.items()]}
    with Typesetter() as typesetter:
        assert typesetter.document("card_pages", given).notes("overflow") == []
        assert typesetter.lacking_signs({"a card": " ".join(face.all_text for face in faces)}) == []
