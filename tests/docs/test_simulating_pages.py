"""The examples of docs/simulating.md, docs/pettingzoo.md and docs/findings.md."""

from tests.docs.doc_examples import blocks, run_page


def test_the_commands_print_what_is_shown(tmp_path):
    assert len(run_page("simulating.md", tmp_path)) == 2


def test_the_pettingzoo_example_plays_to_the_end():
    (example,) = (block for block in blocks("pettingzoo.md") if block.language == "python")
    exec(example.text, names := {})
    assert names["env"].game.over and not names["env"].agents


def test_the_variant_among_the_findings_is_sound(tmp_path):
    assert len(run_page("findings.md", tmp_path)) == 1
