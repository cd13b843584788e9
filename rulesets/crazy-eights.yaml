name: Crazy Eights
by: Traditional
about: "Match the suit or the rank, change suit with an eight, and be the first with no cards."
players: 2 to 7
default_players: 4
uses: standard-deck

rulebook:
  goal: >
    Get rid of your cards, and score for those that the others still hold.
  deal: >
    Deal 5 cards each, or 7 each to two players. The rest are the stock. Turn its top card to start
    the discard pile; an eight goes under the stock, and you turn another. The player on the
    dealer's left begins, and deals the next hand.
  play: >
    On your turn play one card of the same suit or rank as the top discard, or any eight. After an
    eight, name a suit: the next card must be of that suit, or another eight.
  drawing: >
    {if draw_freely then 'You may draw even if you could play.' else 'If you cannot play, draw.'}
    Draw one card at a time{draw_limit}. Your turn goes on until you play; if you can neither play
    nor draw, pass. {empty_stock}
  scoring: >
    An eight counts {eight_points}, a court card 10, an ace 1, and any other card its number. The
    player who goes out scores all the cards that the others hold.
  blocked_hand: >
    If the stock is gone and everybody passes, the hand is blocked. The player whose cards count
    least scores the difference from each other player. Players who tie share it, rounded down.
  end: >
    The game ends after the hand in which somebody reaches {target_per_player} points for each player at
    the table{hand_limit}. The highest score wins, and ties share.

options:
  target_per_player:
    about: "The score that ends the game is this times the number of players."
    default: 50
    at_least: 1
  hands:
    about: "The most hands that are played."
    default: unlimited
    at_least: 1
    unlimited: true
  draws:
    about: "The most cards that a player draws in one turn."
    default: unlimited
    at_least: 1
    unlimited: true
  draw_freely:
    about: "Whether a player who could play may draw."
    default: false
  reshuffles:
    about: "How many times in a hand the discards may become a new stock."
    default: unlimited
    at_least: 0
    unlimited: true
  eight_points:
    about: "What an eight counts when it is left in a hand."
    default: 50
    at_least: 1

cards:
  standard:
    value: if card.rank = 8 then eight_points else card.pips
    start_in: stock

zones:
  stock:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [suit, ace_high]
  discard:
    seen_by: everyone

state:
  dealer:
    type: player
    start: last(players)
  named_suit: suits or none
  cards_drawn: number    # in this turn
  passes: number         # since a card was last played or drawn
  reshuffled: number     # times in this hand
  hands_played: number

terms:
  target: target_per_player * count(players)
  hand_size: if count(players) = 2 then 7 else 5
  is_wild(card): card.rank = 8
  matches(card): >
    if named_suit != none then card.suit = named_suit
    else card.suit = top(discard).suit or card.rank = top(discard).rank
  may_reshuffle: reshuffled < reshuffles and count(discard) > 1
  penalty(seat): sum(hand[seat])

  # For the rulebook and the table.
  wanted: >
    if named_suit != none then "{named_suit}"
    else "{top(discard).suit}, another {top(discard).called}"
  holding(seat, suit): sorted(card in hand[seat] where card.suit = suit by card.ace_high)
  hand_limit: if hands = unlimited then "" else ", or after {hands:hand}"
  draw_limit: if draws = unlimited then "" else ", and at most {draws} in a turn"
  reshuffle_limit: if reshuffles = unlimited then "" else ", at most {reshuffles:time} a hand"
  empty_stock: >
    if reshuffles = 0 then "When the stock runs out, play goes on without it."
    else "To draw from an empty stock, shuffle all but the top discard into it{reshuffle_limit}."

actions:
  play:
    about: "Play a card that matches the top discard, or an eight."
    pick:
      card: hand[player]
    requires:
      match:
        about: "Play the same suit or rank, or the suit that was named, or else an eight."
        rule: is_wild(card) or matches(card)
        say: "You must play {wanted} or an eight."
    say: "{player} plays the {card}."
    do: |
      card ⇒ discard
      reset named_suit, passes
      if hand[player] is empty:
        say "{player} goes out."
        leave play_hand
      card_effect(card, player)

  name:
    about: "Name the suit that must follow your eight."
    pick:
      suit: suits
    say: "{player} names {suit}."
    do: set named_suit to suit

  draw:
    about: "Draw a card from the stock. Your turn goes on."
    requires:
      a_card_left:
        about: "There must be a card to draw."
        rule: stock is not empty or may_reshuffle
        say: "There is nothing left to draw."
      draws_left:
        about: "You may draw only so many cards in a turn."
        rule: cards_drawn < draws
        say: "You may draw only {draws} in a turn."
      no_play:
        about: "You may draw only if you cannot play."
        when: not draw_freely
        rule: player cannot play
        say: "You can play, so you may not draw."
    last_resort: true
    say: "{player} draws a card."
    do: |
      draw_card(player)
      add 1 to cards_drawn
      reset passes
      choose again

  pass:
    about: "End your turn without playing."
    requires:
      stuck:
        rule: player cannot play and player cannot draw
        say: "You may pass only if you can neither play nor draw."
    say: "{player} passes."
    do: |
      add 1 to passes
      if passes = count(players):
        say "Nobody can play: the hand is blocked."
        leave play_hand

steps:
  game: |
    repeat:
      deal_hand
      play_hand
      score_hand
      add 1 to hands_played
      if max(score) >= target: end "The target of {target} is reached." won by highest score
      if hands_played = hands: end "The last hand is played." won by highest score
      set dealer to left_of(dealer)

  deal_hand: |
    reset named_suit, passes, reshuffled
    cards_in(hand) ⇒ stock, discard ⇒ stock
    shuffle stock
    deal hand_size from stock to hand, starting with left_of(dealer)
    top(stock) ⇒ discard
    while is_wild(top(discard)):
      say "The {top(discard)} is turned, and goes under the stock."
      discard ⇒ stock at the bottom
      top(stock) ⇒ discard
    say "{dealer} deals. The starter is the {top(discard)}."

  play_hand: |
    repeat:
      for seat in players starting after dealer: take_turn(seat)

  take_turn(seat): |
    reset cards_drawn
    seat chooses play or draw or pass

  card_effect(card, seat): |
    if is_wild(card): seat chooses name

  draw_card(seat): |
    if stock is empty and may_reshuffle: reshuffle
    if stock is not empty:
      top(stock) ⇒ hand[seat]
      say "You draw the {top(hand[seat])}." to seat

  reshuffle: |
    below(top(discard)) ⇒ stock
    shuffle stock
    add 1 to reshuffled
    say "The discards are shuffled to make a new stock."

  score_hand: |
    for seat in players where hand[seat] is not empty:
      show cards_in(hand[seat])
      say "{seat} is left with {hand[seat]}, which counts {penalty(seat)}."
    let least be min(penalty(seat) for seat in players)
    let best be seat in players where penalty(seat) = least
    let points be round_down(sum(penalty(seat) - least for seat in players) / count(best))
    for seat in best:
      add points to score[seat]
      say "{seat} scores {points}, and has {score[seat]}."

display:
  heading: "         score  cards     Playing to {target}. {dealer} dealt."
  seats:
    for: seat in players
    text: "{seat:8} {score[seat]:>5}  {count(hand[seat]):>5}"
  piles: "Stock: {count(stock)}    Top discard: {top(discard)}"
  named_suit:
    when: named_suit != none
    text: "The named suit is {named_suit}."
  hands:
    for: seat in players
    when: viewer = none or seat = viewer
    text: |
      {seat} holds  clubs     {holding(seat, clubs)}
                    diamonds  {holding(seat, diamonds)}
                    hearts    {holding(seat, hearts)}
                    spades    {holding(seat, spades)}

layout:
  piles: discard

bots:
  saver:
    about: "Sheds its costliest cards, saves its eights, and names its longest suit."
    prefer:
      play: if is_wild(card) then 0 else card.value
      name: count(card in hand[player] where card.suit = suit and not is_wild(card))

# Until a hand is scored, fewer cards are better.
estimate: score[seat] - 10 * count(hand[seat])

invariants:
  only_an_eight_names_a_suit: named_suit = none or is_wild(top(discard))
  # Points come from the other hands, so one player would never reach the target.
  someone_to_score_from: count(players) >= 2 or hands != unlimited

examples:
  the starter is turned from the stock and is in no hand:
    players: 2
    stack: [2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 7C 7D 9C 9D KH]
    expect:
      - discard = (KH,)
      - count(hand[1]) = 7 and count(hand[2]) = 7 and count(stock) = 37
  an eight is no starter:
    players: 2
    stack: [2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 7C 7D 9C 9D 8H KH]
    expect: discard = (KH,) and bottom(stock) = 8H
  a card matches by suit or rank, and an eight always:
    during: take_turn(1)
    given: {discard: 5H, "hand[1]": KH 5C 8S 9D}
    legal: [play KH, play 5C, play 8S]
  the named suit replaces the suit of the eight:
    during: play_hand
    given: {discard: 5H, "hand[1]": 8S 2C, "hand[2]": 3D 3S 8C}
    after: [play 8S, name diamonds]
    legal: [play 3D, play 8C]
  a named suit outlasts a draw and a pass:
    options: {draws: 1}
    during: play_hand
    given: {discard: 5H, stock: 4S, "hand[1]": 8S 2C, "hand[2]": 3S, "hand[3]": 9D 9S}
    after: [play 8S, name diamonds, draw, pass]
    legal: [play 9D]
  a named suit lasts only until the next card is played:
    during: play_hand
    given: {discard: 5H, "hand[1]": 8S 2C, "hand[2]": 3D 4S, "hand[3]": 3C 9S}
    after: [play 8S, name diamonds, play 3D]
    expect: named_suit = none
    legal: [play 3C]
  a named suit never lasts into the next deal:
    during: deal_hand
    given: {discard: 8S, named_suit: diamonds}
    expect: named_suit = none
  a last eight asks for no suit:
    during: play_hand
    given: {discard: 5H, "hand[1]": 8S, "hand[2]": 3D}
    after: [play 8S]
    legal: []
  a player draws until a card can be played:
    during: take_turn(1)
    given: {discard: 5H, stock: 9H 2C, "hand[1]": KS}
    after: [draw, draw]
    legal: [play 9H]
    hidden: {2: 9H 2C}
  an empty stock is made anew from all but the top discard:
    during: |
      stock ⇒ hand[2]
      take_turn(1)
    given: {discard: 2C 3C 5H, "hand[1]": KS}
    after: [draw]
    expect: discard = (5H,) and count(stock) = 1 and count(hand[1]) = 2
  a hand is blocked when the stock is gone and everybody passes:
    options: {reshuffles: 0}
    players: 2
    during: |
      stock ⇒ discard at the bottom
      play_hand
    given: {discard: 5H, "hand[1]": KS, "hand[2]": 2C}
    after: [pass, pass]
    legal: []
  the player who goes out scores the other hands:
    during: score_hand
    given: {"hand[2]": 8C KH, "hand[3]": AS 7D, "hand[4]": TC}
    scores: [78, 0, 0, 0]
  in a blocked hand the lowest count scores the differences:
    players: 3
    during: score_hand
    given: {"hand[1]": KH 5C, "hand[2]": 4S, "hand[3]": 9D}
    scores: [0, 16, 0]
