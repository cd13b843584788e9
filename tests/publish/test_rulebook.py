"""`cardwright rules -o FILE.pdf`"""

import pytest

from tests.playtest.audit.checking_tools import cardwright
from tests.publish.printing_tools import boxes_of, printed, save_sheet_game, text_of


def test_the_pages_have_each_part_in_order(tmp_path):
    save_sheet_game(tmp_path)
    said, pages = printed(tmp_path, "rules", "game.yaml", "--paper", "letter")
    text = text_of(*pages)
    parts = [
        "Components",
        "7 × Well",
        "Set-up",
        "Deal 2 cards",
        "A turn",
        "The end",
        "Well 7 2 site Draw water.",
    ]
    assert sorted(parts, key=text.index) == parts
    assert said == "Wrote out.pdf\n" and pages[0].get_size() == (612, 792)


def test_a_rulesets_text_stays_text_and_a_lacking_sign_is_named(tmp_path):
    trap = "#panic() *a* $b$ <c> @d // e"
    save_sheet_game(tmp_path, name=trap, rulebook={"goal": f"{trap} 🐱"})
    said, pages = printed(tmp_path, "rules", "game.yaml")
    assert text_of(pages[0]).count(trap) == 3  # with the footer
    assert '"🐱" (U+1F431 cat face), in the section "Goal"' in said


def test_a_wide_table_and_a_long_word_stay_on_the_page(tmp_path):
    columns = [f"heading{n}" for n in range(24)]
    sheet = f"Name,Count,{','.join(columns)},Text\nOde,2,{','.join(['somewhat'] * 24)},{'w' * 150}Z\n"
    save_sheet_game(tmp_path, sheet)
    pages = printed(tmp_path, "rules", "game.yaml")[1]
    boxes = [box for page in pages for words in ("somewhat", "Z") for box in boxes_of(page, words)]
    assert len(boxes) >= 25 and max(right for _, _, right, _ in boxes) < 191


@pytest.mark.parametrize("arguments", [["--format", "pdf"], ["--format", "text", "-o", "out.pdf"]])
def test_a_pdf_needs_a_file_of_that_kind(tmp_path, arguments):
    result = cardwright(tmp_path, "rules", "kuhn-poker", *arguments)
    assert result.exit_code == 2 and "-o FILE.pdf" in result.output and not list(tmp_path.glob("out.*"))
