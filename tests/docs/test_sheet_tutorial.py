from tests.docs.doc_examples import blocks, run_page


def test_every_example_runs_with_the_sheet_that_is_shown(tmp_path):
    sheet, *examples = blocks("sheet-tutorial.md")
    (tmp_path / "cards.csv").write_text(sheet.text, encoding="utf-8")
    assert examples and run_page("sheet-tutorial.md", tmp_path) == examples
