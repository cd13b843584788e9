from tests.tabletop.tabletop_tools import sit, sit_at_tiny, solo


def test_go_stops_at_the_first_real_choice_and_draws_the_table_once():
    sitting = sit("youscout", ["start 1", "go"], stack="A1 A2 A3 A4 A5 A6; H2 H3 H4 S14")
    assert sitting.played == ["start 1", *["draw"] * 4]
    assert sitting.said[1].count("You draw") == 4 and sitting.said[1].count("Discards:") == 1
    assert sitting.said[1].endswith(" 1) move\n 2) stay\n")
    assert sitting.type("go", "stay").played[5:] == ["stay"] and "You have a choice" in sitting.said[2]


def test_go_lets_bots_answer_but_never_moves_for_another_person():
    assert sit_at_tiny("KS", "QH", "go").host.match.game.over
    sitting = sit_at_tiny("", "KS", "", "2S", "", "QH", "", "go", seats="human,human")
    assert sitting.played[3:] == ["play 3H"] and sitting.host.turn == (1, "hand-over")
    assert len(sitting.type("", "QD", "").played) == 5


def test_go_gives_up_on_a_game_that_never_offers_a_choice():
    sitting = sit(solo("  wait: {}", "repeat: 1 chooses wait"), ["go"])
    assert len(sitting.played) == 1000 and sitting.host.turn == (1, "person")
