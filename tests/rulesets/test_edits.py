"""The games are their text: one small edit, in a copy that lies anywhere, changes the game."""

from cardwright.interpreter import load
from tests.rulesets.game_tools import edited_copy, rules_of


def test_a_compare_rule(tmp_path):
    path = edited_copy("youscout", tmp_path, "$♥ + (@A)[♥/] > (←A)[♣/]", "Max(↓♥!) > (→A)[/♠]")

    def token_after_a_high_cup(rules):
        game = rules.start(0, [["A1", "A2", "A3", "A4", "A5", "A6"], ["H14"]])
        game.apply("start 4")
        game.apply("draw")
        return game.view()["state"]["token"]

    # With no cup below, the edited comparison fails.
    assert (token_after_a_high_cup(rules_of("youscout")), token_after_a_high_cup(load(path))) == (5, 4)


def test_a_path_of_the_tree(tmp_path):
    path = edited_copy("royal-game", tmp_path, "Moon        7      10", "Moon        2      10")

    def plays_after_the_moon(rules):
        game = rules.start(0, [["S10", "Moon", "S7", "H1", "S2"]])
        game.apply("play S10")
        game.apply("play Moon on 1")
        return {action.args["as"] for action in game.legal() if action.name == "play"}

    assert (plays_after_the_moon(rules_of("royal-game")), plays_after_the_moon(load(path))) == ({7}, {2})


def test_a_level_of_the_hierarchy(tmp_path):
    path = edited_copy("yin-yang", tmp_path, "Lover   L        major  1", "Lover   L        major  4")
    hand = ["KS", "LS", "PS", "PF", "PA", "FS", "FF", "FA"]
    others = [card.id for card in rules_of("yin-yang").ruleset.cards if card.id not in [*hand, "KP"]] + ["KP"]
    stack = [[card for n, own in enumerate(hand) for card in (own, *others[3 * n : 3 * n + 3])]]

    def discards_to_a_knight(rules):
        return {action.args["card"] for action in rules.start(0, stack).legal()}

    assert discards_to_a_knight(rules_of("yin-yang")) == {"KS"}
    assert discards_to_a_knight(load(path)) == {"KS", "LS"}


def test_a_variant_of_three_lines(tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text("extends: youscout\nname: Short\noptions: {terminals: 1}\n")
    rules = load(path)
    game = rules.start(0, [[], ["A13"]])
    game.apply("start 2")
    game.apply("draw")
    assert (rules.name, game.over, game.winners, game.scores) == ("Short", True, (1,), (1,))
