"""Seeded games have the legal actions, views, events and results that they had in the release."""

import random

import pytest

from cardwright.interpreter import load
from tests.pinned.pinning import FORMS, NAMES, assert_holds, digest, recorded, ruleset

SETUPS = [
    *(name for name in NAMES if not name.startswith("royal-game-")),
    "crazy-eights players=5 hands=2 draws=2 draw_freely=true reshuffles=1 eight_points=20",
    "cribbage players=3 target=61 lowball=true",
    "cribbage players=4 hands=2",
    "euchre hands=4 stick_the_dealer=true lone_defender=true discard_upcard=false",
    "gin-rummy hands=2 oklahoma=true meld_by_hand=true big_gin=true",
    "goofspiel players=3 rounds=7 ties=split prize_order=rising",
    "goofspiel rounds=5 ties=carry prize_order=falling",
    "hearts hands=2 passing=none queen_breaks=false safe_first_trick=false omnibus=true",
    "klondike draw=3 redeals=2 worry_back=false empty_column=any",
    "kuhn-poker ante=2 bet_size=3",
    "leduc-poker ante=2 first_bet=1 second_bet=3 most_bets=3",
    "royal-game players=5 opening=any_but_ace ace_on_opponent=owner_wins exhausted=draw trading=false",
    "royal-game-ryder players=3 trading=false ace_on_opponent=forbidden",
    "royal-game-waite trading=false",
    "scopa players=3 hands=2 re_bello=true napola=true",
    "scopa players=4 target=5",
    "yin-yang stake=3 deals=1 loss_factor=1.5",
    "youscout terminals=2 multiplier=1.5 courts=k13a swap=expansive war=unlimited war_border=full",
]
DECISIONS = 150
"""Further games are played until a setup has had this many, or MOST_GAMES."""
MOST_GAMES = 8
LONGEST_GAME = 300
STRETCH = 25
"""The decisions under one digest. Every seat's view is taken at the first, and the actor's at each."""

EVENT_KEYS = {
    **dict.fromkeys(["action", "sealed"], ("seat", "player", "name", "args")),
    **dict.fromkeys(["move", "swap"], ("from", "to", "cards")),
    **dict.fromkeys(["shuffle", "arrange", "show", "hide", "reverse"], ("zone", "cards")),
    "state": ("values",),
    "end": ("winners", "text"),
}


def rules_of(setup, form):
    name, *settings = setup.split()
    options = dict(setting.split("=") for setting in settings)
    players = options.pop("players", None)
    return load(ruleset(name, form), options, players and int(players))


def only(names, view):
    """A shipped ruleset may gain zones and variables."""
    return {part: {k: v for k, v in view[part].items() if k.split("[")[0] in names} for part in view}


def events_of(game, seat):
    events = [event for event in game.events(seat) if event["type"] in EVENT_KEYS]
    return [[event["type"], *(event[key] for key in EVENT_KEYS[event["type"]])] for event in events]


def played(rules, seed, names, with_events):
    game, dice = rules.start(seed=seed), random.Random(seed)
    seats = [None, *range(1, rules.players + 1)]

    def view(seat):
        seen = game.view(seat)
        return only(names, {part: seen[part] for part in ("zones", "state")})

    stretches, decisions = {}, 0
    while not game.over and decisions < LONGEST_GAME:
        first, offers, views = decisions + 1, [], [view(seat) for seat in seats]
        while not game.over and len(offers) < STRETCH:
            legal = game.legal()
            offers.append([game.actor, [[str(action), action.name, action.args] for action in legal]])
            views.append(view(game.actor))
            if decisions < DECISIONS:
                legal = [action for action in legal if action.name != "resign"] or legal
            game.apply(legal[int(dice.random() * len(legal))])
            decisions += 1
        stretches[f"from decision {first}"] = {"legal": digest(offers), "views": digest(views)}
    facts = {
        "decisions": decisions,
        "last views": digest([view(seat) for seat in seats]),
        **{key: getattr(game, key) for key in ("over", "actor", "scores", "winners", "reason")},
    }
    events = {"events": [digest(events_of(game, seat)) for seat in seats]} if with_events else {}
    return stretches | facts | events


def record():
    for setup in SETUPS:
        rules, games = rules_of(setup, "frozen"), []
        names = sorted({key.split("[")[0] for part in rules.start(seed=1).view().values() for key in part})
        while len(games) < MOST_GAMES and sum(game["decisions"] for game in games) < DECISIONS:
            games.append(played(rules, len(games) + 1, names, with_events=True))
        yield setup, {"name": rules.name, "players": rules.players, "in view": names, "games": games}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("setup", SETUPS)
def test_seeded_games(setup, form):
    pinned, rules = recorded("games")[setup], rules_of(setup, form)
    assert (rules.name, rules.players) == (pinned["name"], pinned["players"])
    for seed, game in enumerate(pinned["games"], 1):
        # A shipped ruleset's new entries may add events, so only the frozen ones are held to theirs.
        expected = {key: value for key, value in game.items() if form == "frozen" or key != "events"}
        found = played(rules, seed, set(pinned["in view"]), with_events=form == "frozen")
        assert_holds({f"seed {seed}": found}, {f"seed {seed}": expected})
