from itertools import combinations

import pytest

from cardwright.interpreter import load
from tests.rulesets.classics.openspiel_tools import Twin

NO_PASS, LEFT, ACROSS, RIGHT = range(4)
ALL_POINTS = 26


class Hearts(Twin):
    def __init__(self, way, queen_breaks=True, safe_first_trick=True, omnibus=False, lopsided=False):
        options = {"queen_breaks": queen_breaks, "safe_first_trick": safe_first_trick, "omnibus": omnibus}
        rules = load("hearts", {"hands": 1, "passing": "rotate" if way else "none"} | options)
        super().__init__(
            rules,
            "hearts",
            pass_cards=way != NO_PASS,
            qs_breaks_hearts=queen_breaks,
            no_pts_on_first_trick=safe_first_trick,
            jd_bonus=omnibus,
        )
        self.way, self.lopsided, self.passed = way, lopsided, []

    def chance(self, state, rng):
        if not state.history():
            return self.way
        # Random play seldom shoots the moon, unless one seat is dealt the high cards.
        if self.lopsided and len(state.history()) % 4 == 1:
            return rng.choice(state.legal_actions()[-3:])
        return super().chance(state, rng)

    def stack(self, dealt):
        return [dealt[1:]]

    def action(self, state, action):
        return f"play {state.action_to_string(action)}"

    def returns(self, scores):
        return [ALL_POINTS - score for score in scores]

    def follow(self, game, state, action):
        if game.legal()[0].name == "play":
            return super().follow(game, state, action)
        # They pass one card at a time, and we pass three at once.
        assert game.actor == state.current_player() + 1
        if not self.passed:
            hand = [state.action_to_string(each) for each in state.legal_actions()]
            ours = [frozenset(each.args["cards"]) for each in game.legal()]
            assert len(ours) == 286
            assert set(ours) == set(map(frozenset, combinations(hand, 3)))
        self.passed.append(state.action_to_string(action))
        if len(self.passed) == 3:
            game.apply(f"pass {' '.join(self.passed)}")
            self.passed = []
        return None


class Match(Hearts):
    """OpenSpiel plays single hands. Our later hands pass other ways, so each is reached by a variant."""

    def __init__(self, hand, way, folder):
        super().__init__(way)
        path = folder / "later.yaml"
        path.write_text(f"extends: hearts\nstate:\n  hand_number: {{type: number, start: {hand - 1}}}\n")
        self.rules = load(path, {"hands": hand})


@pytest.mark.parametrize(
    ("twin", "games"),
    [
        ({"way": NO_PASS}, 150),
        ({"way": LEFT}, 30),
        ({"way": NO_PASS, "omnibus": True, "lopsided": True}, 30),
        ({"way": NO_PASS, "queen_breaks": False}, 40),
        ({"way": NO_PASS, "safe_first_trick": False}, 60),
    ],
)
def test_random_hands_agree(twin, games):
    hearts = Hearts(**twin)
    for seed in range(games):
        hearts.play(seed)


@pytest.mark.parametrize(("hand", "way"), [(2, RIGHT), (3, ACROSS), (4, NO_PASS), (5, LEFT)])
def test_later_hands_pass_the_other_ways(hand, way, tmp_path):
    hearts = Match(hand, way, tmp_path)
    for seed in range(8):
        hearts.play(seed)


def test_moon_shots_agree():
    hearts = Hearts(NO_PASS, lopsided=True)
    moons = sum(sum(hearts.play(seed).scores) == 3 * ALL_POINTS for seed in range(60))
    assert moons >= 3


def test_a_different_rule_is_noticed():
    hearts = Hearts(NO_PASS)
    hearts.rules = Hearts(NO_PASS, queen_breaks=False).rules
    with pytest.raises(AssertionError):
        for seed in range(40):
            hearts.play(seed)
