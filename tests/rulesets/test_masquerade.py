"""What Masquerade's own examples cannot say."""

from tests.docs.doc_examples import blocks, run_block
from tests.rulesets.game_tools import rules_of


def test_the_others_learn_neither_the_depth_of_a_scandal_nor_where_it_lies():
    game = rules_of("masquerade").start(seed=1)
    while game.legal()[0].name != "slip":
        game.apply(game.legal()[0])
    other, shallow, deep = game.actor % 4 + 1, game.clone(), game.clone()
    shallow.apply("slip 2")
    deep.apply("slip 5")
    assert shallow.view() != deep.view()
    assert (shallow.events(other), shallow.view(other)) == (deep.events(other), deep.view(other))


def test_the_mask_that_its_page_adds_passes_check(tmp_path):
    (variant,) = (block for block in blocks("games/masquerade.md") if block.is_runnable)
    run_block(variant, tmp_path)
