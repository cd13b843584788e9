"""What a Cribbage hand can score."""

from itertools import combinations_with_replacement

from tests.rulesets.classics.positions import scores_with, with_steps

RANKS = "A23456789TJQK"
SHOW = """\
shuffle deck
top(deck) ⇒ starter
deal 4 from deck to played[1]
score_show(1, played[1], false)"""


def kinds_of_hand():
    """A starter and four cards for each choice of ranks, with and without each flush and his nobs.

    Suits matter in no other way, so the starter is always a club.
    """
    for ranks in combinations_with_replacement(RANKS, 4):
        mixed = "DHSC" if len(set(ranks)) == 1 else "DHSD"
        suitings = [mixed, "DDDD", "CCCC"]
        if "J" in ranks:
            jack = ranks.index("J")
            suitings.append(f"{mixed[:jack]}C{mixed[jack + 1 :]}")
        for suits in suitings:
            hand = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
            yield from ([f"{rank}C", *hand] for rank in RANKS if len({f"{rank}C", *hand}) == 5)


def test_the_best_hand_is_29_and_none_scores_19_25_26_or_27(tmp_path):
    rules = with_steps(tmp_path, "cribbage", SHOW)
    scores = {" ".join(cards): scores_with(rules, cards)[0] for cards in kinds_of_hand()}
    assert set(scores.values()) == set(range(30)) - {19, 25, 26, 27}
    assert [cards for cards, score in scores.items() if score == 29] == ["5C 5D 5H 5S JC"]
