from tests.docs.doc_examples import blocks, run_page


def test_every_example_runs(tmp_path):
    assert run_page("printing.md", tmp_path) == blocks("printing.md")
