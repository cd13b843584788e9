name: Numbers and logic
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
state:
  seven: {type: number, start: 7}
  zero: number
  half: {type: decimal, start: 0.5}
  lit: {type: truth, start: true}
  nothing: number or none
  no_card: card or none
  dealer: {type: player, start: 3}
steps:
  game: say "Nothing happens."
examples:
  arithmetic:
    expect:
      - 2 + 3 * 4 = 14 and seven + 3 * seven = 28
      - (2 + 3) * 4 = 20 and 10 - 3 - 2 = 5 and 10 - (seven - 2) = 5
      - 0 - -seven = 7 and -seven * -seven = 49 and -(seven + 1) = -8
      - 7 mod 3 = 1 and seven mod 3 = 1 and -seven mod 3 = 2 and 2 * seven mod 4 = 2
      - 24 / 4 / 2 = 3 and 28 / seven * 2 = 8
      - distance(2, 9) = 7 and distance(seven, 2) = 5 and abs(-seven) = 7 and abs(half - 1) = 0.5
      - seven – 2 = 5 and —seven = -7 and seven‐1 = 6
      - TRUE
      - power(2, seven) = 128 and power(seven, 0) = 1 and power(half, 3) = 1 / 8 and power(-1, 999) = -1
      - max(2, seven) = 7 and min(2, seven) = 2 and max(half, 0) = 0.5
      - unlimited > 9000000000000000000 and seven < unlimited
  division and decimals are exact:
    expect:
      - 0.1 + 0.2 = 0.3 and half + half = 1
      - 1 / 3 * 3 = 1 and 1 / seven * seven = 1 and seven / 2 = 3.5
      - round_up(seven / 2) = 4 and round_down(seven / 2) = 3 and round_up(seven) = 7
      - round_up(-half) = 0 and round_down(-half) = -1
      - 2.5 mod 1 = half and sum((half, 0.25, 1)) = 1.75
  comparisons:
    expect:
      - seven < 8 and not seven < 7 and seven <= 7 and not seven <= 6
      - seven > 6 and not seven > 7 and seven >= 7 and not seven >= 8
      - seven != 8 and not seven != 7 and not seven = 8
      - (seven > 1) = lit and (seven < 1) != lit
  logic:
    expect:
      - true or false and false
      - not ((lit or false) and false)
      - not not lit
      - not (not lit and lit) and (not lit or lit)
      - (if lit then 1 else 2) = 1 and (if not lit then 1 else if seven = 7 then 2 else 3) = 2
      - (if lit then 1 else 2 + 5) = 1
  the side that is not needed is not worked out:
    expect:
      - zero = 0 or 1 / zero = 1
      - not (zero != 0 and 1 / zero = 1)
      - (if zero = 0 then 5 else 1 / zero) = 5
      - lit or 1 / 0 = 1
      - no_card = none or no_card.rank = 1
  none is no number:
    expect:
      - nothing = none and nothing != 0 and no_card = none and no_card != R1
      - (if lit then none else 1) = none
  a card counts its value, and no card counts 0:
    expect:
      - R2 + B3 = 50 and top(deck) * 2 = 80 and R1 < B2 and top(deck) > 39
      - no_card + 1 = 1 and no_card < R1 and no_card >= 0
      - R2 != B2 and R2 <= B2 and R2 >= B2
      - max(R2, B3) = 30 and min(R2, B3) = 20 and max((R2, B2)) = R2
  seats:
    expect:
      - players = (1, 2, 3) and count(players) = 3
      - dealer = 3 and dealer + 1 = 4 and dealer > 2
      - left_of(dealer) = 1 and right_of(dealer) = 2 and right_of(1) = 3
      - left_of(dealer, 2) = 2 and left_of(dealer, seven) = 1 and right_of(dealer, 2) = 1
      - left_of(dealer, 0) = 3 and left_of(dealer, -1) = 2
      - (players starting with dealer) = (3, 1, 2) and (players starting after 1) = (2, 3, 1)
      - (players starting after dealer) = players
