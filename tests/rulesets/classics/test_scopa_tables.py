"""Scopa's search for sums, on the biggest table that play can reach."""

from cardwright.interpreter import load


def test_the_biggest_table_stays_inside_the_limits():
    # An equal card must capture, so only the four dealt cards can repeat a rank: 13 is the most.
    trailed = ["KD", "JD", "7D", "6D", "5D", "4D", "3D", "2D", "AD"]
    kings_for_seat_1 = ["KC", "AC", "AS", "KS", "2C", "2S", "KB", "3C", "3S"]
    game = load("scopa", players=3).start(0, [[*trailed, "ND", "NC", "NS", "NB", *kings_for_seat_1]])
    for card in trailed:
        game.apply(f"trail {card}")
    assert len(game.view()["zones"]["table"]) == 13
    assert sorted(map(str, game.legal())) == [f"capture {king} taking KD" for king in ("KB", "KC", "KS")]
