name: Scopa
by: Traditional
about: "Italy's fishing game: capture cards that add up to yours, and sweep the table."
players: 2 to 4
teams: if partnerships and count(players) = 4 then 2 else count(players)
uses: italian-deck

rulebook:
  goal: >
    Capture cards to score points.
    {if partnerships then 'With four players, seats 1 and 3 play together against 2 and 4.' else ''}
  cards: "The ace counts 1, the knave (J) 8, the knight (N) 9 and the king (K) 10."
  deal: >
    Deal three cards each, and four face up to the table. If three or more of those are kings, deal
    again. The seat after the dealer begins, and deals the next hand. Whenever the hands are empty,
    deal three more cards each, until the deck is used up.
  play: >
    On your turn play one card. It captures a table card of the same value, or else several that
    add up to its value, and goes with them to your pile. If both are there, you must take the
    single card. A card that can capture must do so; one that cannot trails, and stays on the table.
    When the hand ends, whoever captured last takes what is left.
  sweeps: >
    A capture that clears the table is a sweep, or scopa, and is worth a point. The very last play
    of a hand is never a sweep.
  scoring: >
    After each hand, score your sweeps, and a point each for the most cards, the most coins, the
    7 of coins (the settebello) and the best primiera. A tie gives the point to nobody.
    {if re_bello then 'The king of coins is worth a point too.' else ''}
    {if napola then napola_rule else ''}
  primiera: >
    Add up your best card of each suit, counting a 7 as {7D.prime}, a 6 as {6D.prime}, an ace as
    {AD.prime}, a 5 as {5D.prime}, a 4 as {4D.prime}, a 3 as {3D.prime}, a 2 as {2D.prime} and a
    court card as {KD.prime}. Without all four suits you have no primiera.
  end: >
    The game ends after a hand that leaves one side alone in the lead with {target} or more{hand_limit}.

options:
  partnerships:
    about: "Whether four players play as two teams."
    default: true
  target:
    about: "The score that ends the game. 16 and 21 are also common."
    default: 11
    at_least: 1
  hands:
    about: "The most hands that are played."
    default: unlimited
    at_least: 1
    unlimited: true
  re_bello:
    about: "Whether the king of coins scores a point."
    default: false
  napola:
    about: "Whether a run of three or more coins from the ace scores a point a card."
    default: false

tables:
  primiera: |
    rank  prime
    7     21
    6     18
    A     16
    5     15
    4     14
    3     13
    2     12
    J     10
    N     10
    K     10

zones:
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [value, suit]
  table:
    seen_by: everyone
  captured:
    one_per: team
    seen_by: everyone

state:
  dealer:
    type: player
    start: last(players)
  last_to_capture: player or none
  sweeps:
    type: number
    one_per: team
  hands_played: number

terms:
  equals(card): other in table where other.value = card.value
  lower_than(card): other in table where other.value < card.value
  sums_to(card): cards in 2 to card.value of lower_than(card) where sum(cards) = card.value
  pile_of(seat): captured[team_of(seat)]
  is_last_play: deck is empty and cards_in(hand) is empty

  cards_of(side): count(captured[side])
  coins_of(side): count(card in captured[side] where card.suit = coins)
  suits_of(side): groups(card in captured[side] by card.suit)
  primiera_of(side): >
    if count(suits_of(side)) < 4 then 0
    else sum(max(card.prime for card in suit) for suit in suits_of(side))
  missed_coins(side): card in all cards - captured[side] where card.suit = coins
  napola_of(side): if missed_coins(side) is empty then 10 else min(missed_coins(side)).value - 1
  is_unrivalled(totals): count(total in totals where total = max(totals)) = 1

  # For the bots.
  worth(card): >
    1 + (if card.suit = coins then 2 else 0) + (if card.rank = 7 then 4 else 0)
    + (if card = 7D then 30 else 0)
  standing(side): score[side] + sweeps[side] + sum(worth(card) for card in captured[side]) / 30

  # For the rulebook.
  hand_limit: if hands = unlimited then "" else ", or after {hands:hand}, when ties share"
  napola_rule: '"A run of three or more coins from the ace, a napola, is worth a point a card."'

actions:
  capture:
    about: "Play a card, and take one of the same value or several that add up to it."
    pick:
      card: hand[player]
      taking: 1 to card.value of table
    requires:
      adds_up:
        about: "The cards that you take must add up to the card that you play."
        rule: sum(taking) = card.value
        say: "The cards that you take must add up to {card.value}."
      single_first:
        about: "A single equal card is taken before a sum."
        when: count(taking) > 1
        rule: equals(card) is empty
        say: "A single equal card is taken before a sum: {equals(card)}."
    say: "{player} plays the {card}, and takes {taking}."
    do: |
      card ⇒ pile_of(player), taking ⇒ pile_of(player)
      set last_to_capture to player
      if table is empty and not is_last_play:
        add 1 to sweeps[team_of(player)]
        say "Scopa! {player} sweeps the table."

  trail:
    about: "Lay a card that captures nothing on the table."
    pick:
      card: hand[player]
    requires:
      captures_nothing:
        about: "A card that can capture must do so."
        rule: equals(card) is empty and sums_to(card) is empty
        say: "The {card} can capture, and so it must."
    say: "{player} trails the {card}."
    do: card ⇒ table

steps:
  game: |
    repeat:
      deal_hand
      play_hand
      score_hand
      add 1 to hands_played
      if max(score) >= target and is_unrivalled(score[side] for side in teams):
        end "The target of {target} is reached." won by highest score
      if hands_played = hands: end "The last hand is played." won by highest score
      set dealer to left_of(dealer)

  deal_hand: |
    reset last_to_capture, sweeps
    repeat:
      all cards ⇒ deck
      shuffle deck
      deal_three
      deal 4 from deck to table
      say "The table is {table}."
      if count(card in table where card.rank = K) < 3: leave loop
      say "With so many kings on the table, the cards are dealt again."

  deal_three: |
    deal 3 from deck to hand, starting with left_of(dealer)
    say "{dealer} deals three cards each."

  play_hand: |
    repeat until is_last_play:
      if cards_in(hand) is empty: deal_three
      for seat in players starting after dealer: take_turn(seat)
    if table is not empty:
      say "{last_to_capture} captured last, and takes {table}."
      table ⇒ pile_of(last_to_capture)

  take_turn(seat): seat chooses capture or trail

  score_hand: |
    for side in teams where sweeps[side] > 0: award(side, sweeps[side], "sweeps")
    award_best(cards_of(side) for side in teams, "the most cards")
    award_best(coins_of(side) for side in teams, "the most coins")
    award_best(primiera_of(side) for side in teams, "the primiera")
    for side in teams:
      if 7D in captured[side]: award(side, 1, "the settebello")
      if re_bello and KD in captured[side]: award(side, 1, "the re bello")
      if napola and napola_of(side) >= 3: award(side, napola_of(side), "the napola")

  award_best(totals, prize): |
    let best be item(teams, position(max(totals), totals))
    if is_unrivalled(totals): award(best, 1, prize)
    else: say "Nobody scores for {prize}."

  award(side, points, prize): |
    add points to score[side]
    say "{side} scores {points} for {prize}, and has {score[side]}."

display:
  heading: "         score  cards  coins  primiera  sweeps"
  sides:
    for: side in teams
    text: >-
      {side:8} {score[side]:>5} {cards_of(side):>6} {coins_of(side):>6} {primiera_of(side):>9}
      {sweeps[side]:>7}  {if 7D in captured[side] then 'settebello' else ''}
  table: |
    Playing to {target}. {dealer} dealt. Deck: {count(deck)}. J counts 8, N 9 and K 10.
    Table: {table}
  hands:
    for: seat in players
    when: viewer = none or seat = viewer
    text: "{seat} holds {hand[seat]}"

bots:
  greedy:
    about: "Sweeps if it can, takes coins and sevens first, and trails its poorest card."
    prefer:
      capture: >
        sum(worth(each) for each in taking + card)
        + (if count(taking) = count(table) then 30 else 0)
      trail: -worth(card)

# Nothing is scored until the hand is over, so count what the captured cards promise.
estimate: standing(team_of(seat))

examples:
  a single equal card is taken before a sum:
    during: take_turn(1)
    given: {table: 7C 3S 4B, "hand[1]": 7D}
    legal: [capture 7D taking 7C]
  a player chooses among sums:
    during: take_turn(1)
    given: {table: AC 3S 4B 5B, "hand[1]": JD}
    legal: [capture JD taking 3S 5B, capture JD taking AC 3S 4B]
  a card that can capture must, but another may be trailed:
    during: take_turn(1)
    given: {table: 3S 4B, "hand[1]": 7D KC}
    legal: [capture 7D taking 3S 4B, trail KC]
  clearing the table is a sweep:
    during: take_turn(1)
    given: {table: 3S 4B, "hand[1]": 7D}
    after: [capture 7D taking 3S 4B]
    expect: sweeps[1] = 1
  the last play is no sweep:
    during: |
      deck ⇒ captured[1]
      take_turn(2)
    given: {table: 3S 4B, "hand[2]": 7D}
    after: [capture 7D taking 3S 4B]
    expect: table is empty and sweeps[2] = 0
  the last to capture takes what is left, and that is no sweep:
    during: |
      deck ⇒ captured[2]
      play_hand
    given: {table: 3S 4B, "hand[1]": 3D, "hand[2]": KC}
    after: [capture 3D taking 3S, trail KC]
    expect: count(captured[1]) = 4 and sweeps[1] = 0
  partners share a pile:
    players: 4
    during: take_turn(3)
    given: {table: 3S 4B, "hand[3]": 3D}
    after: [capture 3D taking 3S]
    expect: pile_of(1) = (3D, 3S)
  three kings on the table are dealt again:
    stack: [AD 2D 3D 4D 5D 6D KD KC KS 7D, AD 2D 3D 4D 5D 6D KD KC JS 7D]
    expect: table = (KD, KC, JS, 7D)
  a tie scores for nobody, and a primiera needs all four suits:
    during: score_hand
    given: {"captured[1]": 7D 7C 7S 6S, "captured[2]": KD KC KS KB, "sweeps[2]": 2}
    expect: primiera_of(1) = 0 and primiera_of(2) = 40
    scores: [1, 3]
  the primiera counts the best card of each suit:
    given: {"captured[1]": 7D 6D AC KC 5S 2B}
    during: score_hand
    expect: primiera_of(1) = 21 + 16 + 15 + 12
    scores: [4, 0]
  a napola runs from the ace to the first gap:
    options: {napola: true, re_bello: true}
    during: score_hand
    given: {"captured[1]": AD 2D 3D 4D 6D, "captured[2]": KD}
    scores: [6, 1]
