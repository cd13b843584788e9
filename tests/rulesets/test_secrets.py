"""In every shipped ruleset, a seat notices nothing if two cards change places behind its back."""

import random
from itertools import dropwhile

import pytest

from cardwright.dsl.reader.files import shipped_names
from cardwright.interpreter import IllegalAction, SetupError
from cardwright.interpreter.explain.display import Speaker
from tests.rulesets.game_tools import random_action, rules_of


def upright(card):
    return card and card.removesuffix(":reversed")


def unseen(game, seat):
    events = dropwhile(lambda event: event["type"] != "shuffle", game.events(seat))
    seen = {upright(card) for event in events for card in event.get("cards", ())}
    shuffled = {upright(card) for cards in shuffles(game) for card in cards}
    return sorted(shuffled - seen)


def shuffles(game):
    return [event["cards"][::-1] for event in game.events() if event["type"] == "shuffle"]


def rolled(game):
    return [event["value"] for event in game.events() if event["type"] == "roll"]


def twin(game, a, b):
    """The same play with two cards exchanged and another seed, or None if the rules do not allow it."""

    def exchanged(word):
        return word.replace(upright(word), {a: b, b: a}.get(upright(word), upright(word)))

    rolls = [exchanged(value) if isinstance(value, str) else value for value in rolled(game)]
    actions = [" ".join(map(exchanged, str(action).split())) for action in game.history]
    return replayed(game, [list(map(exchanged, cards)) for cards in shuffles(game)], rolls, actions)


def reshuffled_twins(game, chance):
    """The same play with one shuffle gone otherwise. Among alike copies, only where each lies is a secret."""
    stack = shuffles(game)
    for n, cards in enumerate(stack):
        other_stack = [*stack[:n], chance.sample(cards, len(cards)), *stack[n + 1 :]]
        if other_stack != stack and (
            other := replayed(game, other_stack, rolled(game), map(str, game.history))
        ):
            yield other


def replayed(game, stack, rolls, actions):
    try:
        other = game.rules.start(99, stack, rolls)
        for action in actions:
            other.apply(action)
    except (IllegalAction, SetupError):
        return None
    return other


def refusal(game, text):
    try:
        return game.resolve(text)
    except IllegalAction as error:
        return str(error)


def shown(game, seat, cards):
    """All that a seat can learn without acting."""
    panels = Speaker(game.rules.loud, game.machine.state, seat, on_table=True).panels()
    if seat != game.actor:
        return game.actor, game.view(seat), panels
    names = game.rules.ruleset.actions
    tries = [f"{name} {card}" for name in names for card in ["", *cards]]
    return game.legal(), game.view(seat), panels, [refusal(game, text) for text in tries]


def assert_neither_is_named(events, others, a, b):
    """Events may differ by what the rules announce, such as a total, but not by naming the two cards."""
    for event, other in zip(events, others, strict=False):
        if event != other:
            for one, another in ((a, b), (b, a)):
                renamed = repr(event).replace(one.id, another.id).replace(one.name, another.name)
                assert renamed != repr(other)
            return


@pytest.mark.parametrize("name", shipped_names())
def test_two_games_with_the_same_events_look_the_same(name):
    rules, chance, twins = rules_of(name), random.Random(5), 0
    game, cards = rules.start(5), {card.id: card for card in rules.ruleset.cards}
    for steps in (0, 1, 2, 4, 9):
        for _ in range(steps):
            if not game.over:
                game.apply(random_action(game, chance))
        for seat in {game.actor or 1, chance.randint(1, rules.players)}:
            secrets = unseen(game, seat)
            for _ in range(2 if secrets[1:] else 0):
                a, b = chance.sample(secrets, 2)
                if not (other := twin(game, a, b)):
                    continue
                assert_neither_is_named(game.events(seat), other.events(seat), cards[a], cards[b])
                if game.events(seat) == other.events(seat):
                    twins += 1
                    tried = [a, b, *chance.sample(sorted(cards), 3)]
                    assert shown(game, seat, tried) == shown(other, seat, tried)
            for other in () if secrets[1:] else reshuffled_twins(game, chance):
                if game.events(seat) == other.events(seat):
                    twins += 1
                    assert shown(game, seat, cards) == shown(other, seat, cards)
    assert twins or not shuffles(game)
