"""A variant that changes only `players` follows the rules, or is refused."""

import random

import pytest

from cardwright.interpreter import RulesetError, load


def play_with(players, name, folder, changes=""):
    variant = folder / "variant.yaml"
    variant.write_text(f"extends: {name}\nplayers: {players}\ndefault_players: {players}\n{changes}")
    game, chance, actors = load(variant).start(1), random.Random(1), set()
    for _ in range(200):
        if not game.over:
            actors.add(game.actor)
            game.apply(chance.choice(game.legal()))
    return actors


@pytest.mark.parametrize(
    ("name", "players", "invariant"),
    [
        ("crazy-eights", 1, "someone_to_score_from"),
        ("cribbage", 1, "four_in_the_crib"),
        ("gin-rummy", 3, "a_game_for_two"),
        ("hearts", 2, "nobody_passes_to_themselves"),
        ("klondike", 2, "a_game_for_one"),
        ("kuhn-poker", 3, "a_game_for_two"),
        ("leduc-poker", 3, "a_game_for_two"),
        ("yin-yang", 3, "every_card_is_played"),
        ("youscout", 2, "a_game_for_one"),
    ],
)
def test_an_invariant_refuses_a_table_that_the_rules_do_not_serve(name, players, invariant, tmp_path):
    with pytest.raises(RulesetError, match=invariant):
        play_with(players, name, tmp_path)


@pytest.mark.parametrize(
    ("name", "players"),
    [("crazy-eights", 8), ("cribbage", 5), ("four-houses", 2), ("royal-game", 7), ("scopa", 6)],
)
def test_another_table_that_the_rules_serve_gives_everyone_a_turn(name, players, tmp_path):
    assert play_with(players, name, tmp_path) == set(range(1, players + 1))


@pytest.mark.parametrize(
    ("name", "players", "changes"),
    [
        ("hearts", 2, "options: {hands: {default: 2}}"),
        ("klondike", 2, "steps: {take_turn: 'for seat in players: seat chooses draw or redeal or resign'}"),
        ("leduc-poker", 3, "steps: {take_pot(winner): 'say \"{winner} takes it.\"'}"),
        ("yin-yang", 2, "terms: {tricks: count(all cards) / 2 - 1}"),
    ],
)
def test_a_variant_that_suits_the_rules_to_its_table_plays(name, players, changes, tmp_path):
    assert play_with(players, name, tmp_path, changes)
