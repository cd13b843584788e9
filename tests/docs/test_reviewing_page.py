from tests.docs.doc_examples import run_page


def test_the_commands_print_what_is_shown(tmp_path):
    assert len(run_page("reviewing.md", tmp_path)) == 1
