"""What every shipped ruleset must do. Nothing here knows any game."""

import pickle
import random
from itertools import chain

import pytest

from cardwright.dsl.base.limits import MAX_BOT_DECISIONS
from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction
from cardwright.interpreter.machine import Machine
from tests.interpreter.back_ends import assert_back_ends_agree
from tests.rulesets.game_tools import position, random_action, rules_of, seen_by

each_game = pytest.mark.parametrize("name", shipped_names())
WALK = 60


def tables_of(name):
    """The rules for the fewest, the usual and the most players."""
    usual = rules_of(name)
    counts = usual.ruleset.player_counts
    return [usual, *(rules_of(name, n) for n in {counts[0], counts[-1]} - {usual.players})]


def walk(rules, seed, length=WALK):
    """The same game again and again, with each action that it is about to take."""
    game, chance = rules.start(seed), random.Random(seed)
    while not game.over and len(game.history) < length:
        # A game that is resigned at once would test nothing.
        tries = (random_action(game, chance) for _ in range(20))
        action = next((a for a in tries if not rules.ruleset.actions[a.name].last_resort), game.legal()[0])
        yield game, action
        game.apply(action)


def everything(game):
    return game.actor, game.legal(), game.view(), game.events(), game.scores, game.winners, game.reason


def assert_each_card_lies_once(rules, zones):
    assert sorted(chain(*zones)) == list(range(len(rules.ruleset.cards)))


@each_game
def test_random_games_end_with_every_card(name):
    for rules in tables_of(name):
        for seed in range(2):
            machine = Machine.start(rules.quiet, seed)
            machine.play_randomly(random.Random(seed).random, MAX_BOT_DECISIONS)
            assert machine.over and machine.actor is None
            assert len(machine.scores) == rules.players
            assert set(machine.winners) <= set(range(1, rules.players + 1))
            assert_each_card_lies_once(rules, position(machine)["zones"])


@each_game
def test_a_loud_and_a_quiet_game_agree_at_every_decision_and_lose_no_card(name):
    for rules in tables_of(name):
        loud, quiet, looped = (Machine.start(build, 1) for build in (rules.loud, rules.quiet, rules.quiet))
        chance = random.Random(1)
        while not loud.over and loud.decisions < 400:
            number = chance.random()
            for machine in (loud, quiet):
                machine.take(*machine.random_choice(number))
            assert position(quiet) == position(loud) and quiet.burnt == loud.burnt
            assert_each_card_lies_once(rules, position(loud)["zones"])
        looped.play_randomly(random.Random(1).random, 400)
        assert position(looped) == position(loud)


@each_game
def test_native_code_plays_the_very_same_games(name):
    for rules in tables_of(name):
        for seed, limit in ((1, MAX_BOT_DECISIONS), (2, MAX_BOT_DECISIONS), (3, 5)):
            assert_back_ends_agree(rules, seed, limit)


@each_game
def test_the_same_seed_and_typed_actions_give_the_same_game_after_pickling(name):
    rules = rules_of(name)
    again = pickle.loads(pickle.dumps(rules)).start(2)
    for game, action in walk(rules, 2):
        legal = game.legal()
        assert again.legal() == legal and len(set(map(str, legal))) == len(legal)
        for each in legal[:: len(legal) // 4 + 1]:
            assert game.resolve(str(each)) == each == pickle.loads(pickle.dumps(each))
        again.apply(str(action))
    assert everything(again) == everything(game)
    shown = sorted(card.removesuffix(":reversed") for card in chain(*game.view()["zones"].values()))
    assert shown == sorted(card.id for card in rules.ruleset.cards)


@each_game
def test_clones_and_refused_actions_leave_a_game_alone(name):
    rules, chance, stale, refusals = rules_of(name), random.Random(0), {"", "nonsense"}, 0
    for step, (game, action) in enumerate(walk(rules, 3)):
        stale.add(str(action))
        if step % 12 == 0:
            clone = game.clone()
            assert everything(clone) == everything(game)
            for _ in range(6):
                if not clone.over:
                    clone.apply(random_action(clone, chance))
            for text in stale - set(map(str, game.legal())):
                with pytest.raises(IllegalAction):
                    game.apply(text)
                refusals += 1
    *_, (undisturbed, _) = walk(rules, 3)
    assert everything(game) == everything(undisturbed) and refusals


@each_game
def test_a_seat_is_told_of_a_card_only_where_it_can_see_it(name):
    """Sight is worked out afresh here, from what the zones declare and from what the rules show."""
    rules = rules_of(name)
    for seat in range(1, rules.players + 1):
        told, known, shown_zones = 0, set(), set()
        for game, _ in walk(rules, 4):
            open_view, view = game.view()["zones"], game.view(seat)["zones"]
            in_sight = {zone for zone in view if seen_by(rules, zone, seat)}
            events = game.events(seat, told)
            told += len(events)
            for event in (event for event in events if "cards" in event):
                zones = {event.get("from"), event.get("to"), event.get("zone")}
                if event["type"] == "show":
                    shown_zones.add(event["zone"])
                if event["type"] == "show" or zones & in_sight:
                    known.update(event["cards"])
                elif event["type"] == "shuffle":
                    assert set(event["cards"]) <= {None}, (seat, event)
                    known.clear()
                else:
                    assert set(event["cards"]) <= known | {None}, (seat, event)
            for zone, cards in view.items():
                assert len(cards) == len(open_view[zone]) and set(cards) - {None} <= set(open_view[zone])
                if zone in in_sight:
                    known.update(cards)
                else:
                    assert set(cards) - {None} <= (known if zone in shown_zones else set()), (seat, zone)
