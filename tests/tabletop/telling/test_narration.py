import pytest

from tests.tabletop.tabletop_tools import sit, sit_at_tiny, tiny


def test_a_comparison_is_shown_with_its_numbers_and_its_moves_are_told():
    said = sit(
        "youscout", stack="A2 A3 A4 A5 A10 A6; h8 d3", typed=["start 5", "draw", "why", "", "why"]
    ).said
    working = "  $♥ + (@A)[♥/] > (←A)[♣/]     8 + 10 = 18 > 14\n"
    told = "  The 8 of Cups goes to pile 2.\n  The token moves to place 6.\n"
    plain = (
        "  The cup goes to the pile below. If it beats the major at the next higher place, you move there.\n"
    )
    assert said[1].startswith(f"You draw the 8 of Cups at place 5.\n{plain}{working}{told}")
    assert all(part in said[2] for part in ('"upper_cup"', working, "holds", "The token's place: 6 (was 5)."))
    assert '"upper_coin" applies, and compares nothing' in said[4]


def test_why_gives_the_comparison_that_led_to_the_last_choice():
    sitting = sit("youscout", stack="A1 A2 A3 A4 A5 A6; S14", typed=["1", "", "stay", "why"])
    assert sitting.said[3].startswith('The rule "lower_sword" applies.')


def test_why_tells_of_scores_moves_and_the_rule_that_narrowed_the_choice():
    # Whatever the bot leads, one card follows it.
    said = sit(tiny(), ["", "why"], "random,human", stack="KS 2S QH 3H QC 9C").said[1]
    assert 'The rule "follow" narrowed the choice. Keep to the suit:' in said
    assert "from Seat 2's hand to the middle" in said and "Score (Seat 2): " in said and "(+" in said


def test_a_card_that_is_shown_is_told_once_and_only_to_those_who_saw_it():
    file = tiny(("      card => middle\n", "      card => middle\n      repeat 2: show top(hand[2]) to 1\n"))
    assert sit_at_tiny("KS", file=file).said[0].count("The 9 of clubs in Seat 2's hand is shown.") == 2
    file = tiny(("      card => middle\n", "      card => middle\n      show top(hand[2]) to 2\n"))
    assert "9 of clubs" not in sit_at_tiny("KS", file=file).all_said


def test_cards_that_are_shared_out_one_by_one_are_told_in_one_line():
    file = tiny(
        ("state:", "  won: {one_per: player, seen_by: everyone}\nstate:"),
        ("    end ", "    for card in middle: card => won[card.played_from]\n    end "),
    )
    said = sit_at_tiny("KS", "1", "1", file=file).all_said
    assert (
        said.count("from the middle") == 1
        and "from the middle to Seat 1's won pile and Seat 2's won pile." in said
    )


def test_a_sealed_choice_is_not_mistaken_for_a_second_move():
    file = tiny(("for seat in players: seat chooses play", "players choose play at once"))
    assert sit_at_tiny("KS", file=file).said[0].startswith("Seat 1: play KS (sealed until all have chosen)")


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (
            "swap top(hand[1]) with top(hand[2])",
            "The queen of diamonds in Seat 1's hand changes places with the 9 of clubs in Seat 2's hand.",
        ),
        (
            "swap top(hand[2]) with top(deck)",
            "A card in Seat 2's hand changes places with a card in the deck.",
        ),
        (
            "swap 2S with QH\n      shuffle deck",
            "The 2 of spades in Seat 2's hand changes places with the queen",
        ),
        ("set QH.reversed to true", "The queen of hearts in Seat 1's hand is turned round."),
    ],
)
def test_a_swap_or_a_turn_is_told_as_far_as_it_was_seen(step, told):
    file = tiny(("      card => middle\n", f"      card => middle\n      {step}\n"))
    assert f"Seat 1 plays the king of spades.\n  {told}" in sit_at_tiny("KS", file=file).said[0]


def test_a_swap_that_the_ruleset_tells_of_is_not_told_twice():
    file = tiny(("      card => middle\n", '      swap QH with 9C\n      say "{QH} for {9C}."\n'))
    said = sit_at_tiny("KS", file=file).said[0]
    assert "queen of hearts for 9 of clubs." in said and "changes places" not in said


def test_why_puts_variables_and_their_values_into_words():
    state = "  last_player: player or none\n  was_led: {type: truth, one_per: card}\n"
    state += "  best: {type: list of card, one_per: [player, suits], about: The best cards.}\n"
    steps = "set last_player to player\n      set was_led[card] to true\n"
    steps += "      add card to best[player][card.suit]"
    file = tiny(("state:\n", f"state:\n{state}"), ("card => middle", f"card => middle\n      {steps}"))
    said = sit_at_tiny("KS", "why", file=file).said[1]
    assert "  Last player: Seat 2 (was Seat 1).\n" in said and "  Was led (king of spades): yes" in said
    assert "  The best cards (Seat 1, spades): king of spades (was none).\n" in said


def test_a_copy_of_the_card_just_played_is_told_with_its_source():
    game = tiny(
        ("zones:", "cards: {standard: {copies: 2, alike: true}}\nzones:"),
        ("card => middle", "card => middle, top(deck) => hand[player]"),
    )
    said = sit(game, ["play KS"], "human,random", stack="KS 2S QH 3H QD 9C KS").said[0]
    assert "The king of spades goes from the deck to Seat 1's hand." in said
