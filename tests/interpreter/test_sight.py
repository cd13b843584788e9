"""Views and events, and what each seat is kept from."""

import pytest

from cardwright.interpreter import IllegalAction
from tests.interpreter.market_tools import after_bids, played


def test_a_view_lists_every_zone_bottom_first_and_hides_what_the_seat_may_not_see():
    game = after_bids(deal=["B2:reversed", "R3", "R1", "R4:reversed", "B1", "B3", "B4", "R2"])
    assert game.view() == {
        "zones": {
            "deck": ["R2", "B4", "B3", "B1"],
            "stall": [],
            "hand[1]": ["B2:reversed", "R1"],
            "hand[2]": ["R3", "R4:reversed"],
        },
        "state": {"dealer": 1, "offer[1]": 2, "offer[2]": 0, "score[1]": 0, "score[2]": 0},
    }
    assert game.view(1) == {
        "zones": {"deck": [None] * 4, "stall": [], "hand[1]": ["B2:reversed", "R1"], "hand[2]": [None] * 2},
        "state": {"dealer": 1, "offer[1]": 2, "offer[2]": None, "score[1]": 0, "score[2]": 0},
    }


@pytest.mark.parametrize("seat", [0, 3, -1, "1", True, 1.0])
@pytest.mark.parametrize("ask", ["view", "events"])
def test_there_is_no_other_seat(ask, seat):
    with pytest.raises(ValueError, match="no seat"):
        getattr(played(), ask)(seat)


def test_events_only_grow_and_since_counts_the_seats_own():
    game = played()
    for action in ("bid 2", "bid 0", "bury", "sell R3", "close"):
        before = {seat: game.events(seat) for seat in (None, 1, 2)}
        game.apply(action)
        for seat, events in before.items():
            assert game.events(seat, len(events))
            assert events + game.events(seat, since=len(events)) == game.events(seat)
    assert game.events(1)[-1] == {"type": "end", "winners": (2,), "text": "The market closes."}
    assert game.events(1, since=999) == []


def test_a_sealed_choice_is_done_only_when_all_have_chosen():
    assert played("bid 2").view()["state"]["offer[1]"] is None
    assert after_bids().view()["state"]["offer[1]"] == 2


@pytest.mark.parametrize("later", [[], ["bid 1"], ["bid 1", "sell B2"]])
def test_others_learn_nothing_of_a_secret_pick(later):
    one, other = played("bid 0", *later), played("bid 2", *later)
    assert (one.events(2), one.view(2)) == (other.events(2), other.view(2))
    assert one.events(1) != other.events(1)


def test_others_learn_a_picked_card_only_if_they_see_it():
    def picks(game, seat):
        return [event["args"] for event in game.events(seat) if event["type"] == "action"][-1]

    assert picks(after_bids("sell B2"), 2) == {"card": "B2"}
    assert picks(after_bids("bury"), 2) == {"cards": (None, None)}
    assert picks(after_bids("bury"), 1) == {"cards": ("R1", "B2")}


def test_nothing_tells_where_in_a_hidden_hand_a_card_lay():
    one, other = (after_bids("sell B2", deal=[a, "R3", b, "R4"]) for a, b in (("B2", "R1"), ("R1", "B2")))
    assert (one.events(2), one.view(2)) == (other.events(2), other.view(2))
    assert after_bids("peek").view(2)["zones"]["hand[1]"] == [None, "B2"]


def test_a_refusal_does_not_tell_where_a_card_is():
    def refusal(deal):
        with pytest.raises(IllegalAction) as caught:
            after_bids("sell B4", deal=deal)
        return str(caught.value)

    assert refusal(["B2", "B4", "R1", "R4"]) == refusal(["B2", "R3", "R1", "R4"])
