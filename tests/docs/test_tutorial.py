from tests.docs.doc_examples import blocks, run_page


def test_every_example_runs_and_shows_what_is_printed(tmp_path):
    ran = run_page("tutorial.md", tmp_path)
    assert ran and ran == blocks("tutorial.md")
