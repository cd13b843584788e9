from cardwright.interpreter import load
from tests.rulesets.classics.openspiel_tools import Twin

WEST = 3
PACKETS = (slice(0, 3), slice(3, 5))
WORDS = {"Pass": "pass", "Alone": "go_alone", "Partner": "keep_partner"}


class Euchre(Twin):
    def __init__(self, stick_the_dealer=True):
        options = {"hands": 1, "stick_the_dealer": stick_the_dealer, "discard_upcard": False}
        super().__init__(load("euchre", options), "euchre", stick_the_dealer=stick_the_dealer)

    def chance(self, state, rng):
        return super().chance(state, rng) if state.history() else WEST

    def choose(self, state, rng):
        # Random players would seldom reach the second round of bidding.
        first = state.legal_actions()[0]
        if state.action_to_string(first) == "Pass" and rng.random() < 0.6:
            return first
        return super().choose(state, rng)

    def stack(self, dealt):
        # They deal singly, starting with the dealer, and write the suit first.
        *cards, upcard = [name[::-1] for name in dealt[1:]]
        hands = [cards[(player - WEST) % 4 :: 4] for player in range(4)]
        return [[card for packet in PACKETS for hand in hands for card in hand[packet]] + [upcard]]

    def action(self, state, action):
        name = state.action_to_string(action)
        if name in WORDS:
            return WORDS[name]
        if len(name) == 2:
            return f"{'discard' if state.current_phase().name == 'DISCARD' else 'play'} {name[::-1]}"
        return "order_up" if state.num_passes() < 4 else f"call {name.lower()}"

    def returns(self, scores):
        return [scores[player] - scores[(player + 1) % 4] for player in range(4)]


def test_random_hands_agree():
    euchre = Euchre()
    games = [euchre.play(seed) for seed in range(400)]
    assert {max(game.scores) for game in games} == {1, 2, 4}
    assert {sum(action.name == "pass" for action in game.history) for game in games} == set(range(8))


def test_hands_agree_when_the_dealer_may_pass():
    euchre = Euchre(stick_the_dealer=False)
    assert (0, 0, 0, 0) in [euchre.play(seed).scores for seed in range(100)]


def test_nobody_learns_whether_the_upcard_was_discarded():
    ordered = load("euchre").start(1)
    ordered.apply("order_up")
    seen = []
    for discard in ordered.legal():
        game = ordered.clone()
        game.apply(discard)
        seen.append([(game.view(seat), game.events(seat)) for seat in (1, 2, 3)])
    assert len(seen) == 6
    assert all(each == seen[0] for each in seen)
