name: Lists
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  bare: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  two: {type: number, start: 2}
  zero: number
  digits: {type: list of number, start: "(3, 1, 2, 1)"}
  nothing: list of number
  no_card: card or none
steps:
  game: say "Nothing happens."
examples:
  ranges:
    expect:
      - (1 to 3) = (1, 2, 3) and (two to two) = (2,) and (two to 1) = ()
      - (1 to two + 1) = (1, 2, 3) and (3 to two) is empty
      - two in 1 to 2 and two not in 3 to 4 and two in 1 to unlimited and 1.5 not in 1 to two
  joining and taking away:
    expect:
      - digits + (5, 6) = (3, 1, 2, 1, 5, 6) and digits + two = (3, 1, 2, 1, 2)
      - digits - 1 = (3, 2) and digits - (two, 3) = (1, 1) and digits - 9 = digits
      - nothing + nothing = () and nothing - 1 = () and (1 to two) + (1 to two) = (1, 2, 1, 2)
      - bare + R1 = (R1,) and count(deck - R1) = 7 and deck - deck = () and bare + no_card = ()
  tests:
    expect:
      - two in digits and 4 not in digits and two not in nothing and R1 in deck and R1 not in bare
      - no_card not in deck
      - bare is empty and deck is not empty and nothing is empty and not digits is empty
      - sorted(digits) = (1, 1, 2, 3) and not sorted(digits) != (1, 1, 2, 3) and digits != sorted(digits)
      - bare = () and deck != () and deck = all cards
  beside a list of cards a zone is its cards:
    expect:
      - deck in (all cards, ()) and bare in ((R1,), ()) and bare not in ((R1,),) and () in hand
      - (R1,) not in hand and (deck, bare) = (all cards, ()) and ((), ()) = hand and hand != ((R1,), ())
  lists of numbers compare item by item:
    expect:
      - (2, 9) < (3, 1) and (two, 9) > (two, 8) and (two,) < (two, 0) and nothing < digits
      - sorted(digits) < digits and (1 to two) <= (1, 2) and (n for n in digits) >= digits
      - (1 to two) < (1 to 3) and backwards(sorted(digits)) > digits
  ends:
    expect:
      - top(deck) = B4 and last(deck) = B4 and bottom(deck) = R1 and first(deck) = R1
      - top(bare) = none and bottom(bare) = none and first(nothing) = none and last(digits) = 1
      - top(deck, 2) = (B3, B4) and bottom(deck, two) = (R1, R2) and first(digits, 9) = digits
      - top(deck, zero) = () and top(deck, -1) = () and first(deck, -1) = () and top(bare, 2) = ()
      - last(n for n in digits where n > 1) = 2 and first(n in digits where n > 5) = none
  places:
    expect:
      - item(digits, 1) = 3 and item(deck, two) = R2 and item(digits, 4) = 1
      - item(digits, 5) = none and item(digits, zero) = none and item(digits, -1) = none
      - position(1, digits) = 2 and position(B1, deck) = 5 and position(9, digits) = none
      - position(no_card, deck) = none and position(two, 1 to 3) = 2
      - above(B2) = (B3, B4) and below(R2) = (R1,) and above(B4) = () and below(R1) = ()
  reshaping:
    given: {"hand[1]": R2 R1, "hand[2]": B1}
    expect:
      - cards_in(hand) = (R2, R1, B1) and cards_in((bare, hand[2])) = (B1,)
      - flatten((digits, nothing, (7,))) = (3, 1, 2, 1, 7)
      - distinct(digits) = (3, 1, 2) and backwards(digits) = (1, 2, 1, 3) and backwards(1 to two) = (2, 1)
      - backwards(hand[1]) = (R1, R2) and sorted(nothing) = () and distinct(bare) = ()
  totals:
    expect:
      - count(digits) = 4 and count(bare) = 0 and count(hand) = 2 and count(all cards) = 8
      - sum(digits) = 7 and sum(nothing) = 0 and sum(deck) = 200 and sum(bare) = 0
      - max(digits) = 3 and min(digits) = 1 and max(nothing) = none and min(bare) = none
      - max(deck) = R4 and min(deck) = R1 and max(backwards(deck)) = B4
  any, all, same and consecutive:
    expect:
      - any(n in digits where n = 2) and not any(n in digits where n = 9) and not any(n > 0 for n in nothing)
      - any(n in (zero,) where n = 0) and any(card in deck where card = R1)
      - all(n > 0 for n in digits) and not all(n > 1 for n in digits) and all(n > 9 for n in nothing)
      - same(nothing) and same((two, 2)) and not same(digits) and same(card.suit for card in top(deck, 4))
      - consecutive(distinct(digits)) and not consecutive(digits) and not consecutive((two, 4))
      - consecutive((two,)) and consecutive(nothing) and not consecutive((1, 1, 3))
  filter and map:
    expect:
      - (card in deck where card.rank = two) = (R2, B2)
      - (n * two for n in digits where n > 1) = (6, 4)
      - (10 * a + b for a in 1 to two for b in a to 2) = (11, 12, 22)
      - (10 * a + b for a in digits where a > 1 for b in 1 to a where b != two) = (31, 33, 21)
      - (count(b in digits where b < a) for a in digits) = (3, 0, 2, 0)
      - ((n for n in 1 to m) for m in 1 to two) = ((1,), (1, 2))
  what the loop does not need is never worked out:
    expect:
      - (n + 6 / zero for n in nothing) = ()
      - (n + 6 / zero for n in digits where n > 5) = ()
      - (card in bare where card.suit = no_card.suit) = ()
      - (n in digits where zero != 0 and n = 6 / zero) = ()
      - (a for a in digits for b in nothing where 6 / zero = b) = ()
      - (if n > 5 then 6 / zero else n for n in digits) = digits
  best by:
    expect:
      - highest(card in deck by card.rank) = R4 and lowest(card in backwards(deck) by card.rank) = B1
      - highest(card in deck where card.rank < 3 by card.rank) = R2
      - highest(card in bare by card.rank) = none and lowest(n in digits where n > 5 by n) = none
      - highest(n in digits by (n mod two, -n)) = 1
      - lowest(n in digits by sorted((n, two))) = 1
      - sorted(card in top(deck, 5) by card.rank) = (B1, B2, B3, R4, B4)
      - sorted(n in digits where n > 1 by -n) = (3, 2)
      - max(((1, 5), (two, 0))) = (2, 0)
  subsets:
    given: {"hand[1]": R3 R1 R2}
    expect:
      - (2 of hand[1]) = ((R1, R2), (R1, R3), (R2, R3))
      - count(two of deck) = 10 and count(1 to two of hand[1]) = 6 and count(0 to 9 of hand[1]) = 8
      - (4 of hand[1]) is empty and count(zero of bare) = 1
      - (R1, R3) in 2 of hand[1]
      - count(pair in 2 of digits where sum(pair) = 4) = 2
  groups, runs and splits:
    given: {"hand[1]": R1 B2 R2 R3, "hand[2]": R4 B1}
    expect:
      - groups(card in hand[1] by card.suit) = ((R1, R2, R3), (B2,))
      - groups(n in digits by n) = ((3,), (1, 1), (2,)) and groups(card in bare by card.rank) is empty
      - runs(card in hand[1] by card.rank, 3) = ((R1, B2, R3), (R1, R2, R3))
      - count(runs(card in hand[1] by card.rank, two)) = 6
      - runs(card in hand[2] by card.rank, 2) is empty and count(runs(card in hand[2] by card.rank, 1)) = 2
      - best_split(g in ((R1, R2), (R2, R4), (R1, R3), (R3, R4)) by count(g) + position(last(g), (R2, R3, R4)) * first(g).rank) = ((R1, R2), (R3, R4))
      - best_split(g in ((1, 2, 3), (1, 4), (two, 5)) by count(g)) = ((1, 4), (2, 5))
      - best_split(g in 2 of bare by count(g)) is empty
