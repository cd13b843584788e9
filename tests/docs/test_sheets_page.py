from tests.docs.doc_examples import blocks, run_page


def test_every_example_runs_with_the_sheet_that_is_shown(tmp_path):
    sheet, *examples = blocks("sheets.md")
    (tmp_path / "cards.csv").write_text(sheet.text, encoding="utf-8")
    assert run_page("sheets.md", tmp_path) == examples
