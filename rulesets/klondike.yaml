name: Klondike
by: Traditional
about: "The classic patience: build down in alternate colours, and bring each suit home in order."
players: 1
uses: standard-deck

rulebook:
  goal: >
    Build each suit on its foundation, from the ace up to the king. You score a point for each card
    there, and win with all 52. You may resign at any time.
  deal: >
    Deal seven columns, of one to seven cards. The top card of each is face up, and the others are
    face down. The rest of the deck is the stock.
  turn: "Do one thing at a time: move cards to a column, build on a foundation, or draw from the stock."
  columns: >
    A card goes on a column whose top card is one rank higher and of the other colour. It may come
    from the top of the waste{if worry_back then ', from the top of a foundation' else ''} or from
    another column, where any face-up card may move and takes along the cards that cover it. An
    empty column takes {if empty_column = king then 'only a king' else 'any card'}. A face-down card
    is turned up as soon as it is uncovered.
  foundations: >
    The top card of the waste or of a column may go to its foundation, if it is the next in rank.
  stock: >
    Draw from the stock to the waste, {if draw = 1 then 'one card' else 'up to three cards'} at a
    time. Only the top card of the waste may be played. {redealing}
  end: "You win when all four suits are home, and lose if you resign."

options:
  draw:
    about: "How many cards are drawn at a time."
    choices: [1, 3]
    default: 1
  redeals:
    about: "How many times the waste may be turned over to make a new stock."
    default: unlimited
    at_least: 0
    unlimited: true
  worry_back:
    about: "Whether a card may come back from a foundation."
    default: true
  empty_column:
    about: "What may fill an empty column."
    choices: [king, any]
    default: king

cards:
  standard:
    value: card.ace_low
    start_in: stock

zones:
  stock:
    seen_by: nobody
  waste:
    seen_by: everyone
  column:
    about: "Its cards are face down until they are turned up."
    one_per: 1 to 7
    seen_by: nobody
  foundation:
    one_per: suits
    seen_by: everyone

state:
  redealt: {type: number, about: "Redeals so far."}

terms:
  you: first(players)
  uncovered: top(pile) for pile in column + waste where pile is not empty
  in_view: card in cards_in(column) where card.face_up
  foundation_tops: top(pile) for pile in foundation where pile is not empty
  goes_on(card, other): card.value = other.value - 1 and card.colour != other.colour
  cards_home: count(cards_in(foundation))
  face_down(pile): count(card in pile where not card.face_up)
  still_face_down: sum(face_down(pile) for pile in column)

  # For the rulebook and the table.
  redeal_limit: if redeals = unlimited then "as often as you like" else "up to {redeals:time}"
  redealing: >
    if redeals = 0 then "You go through the stock only once."
    else "When the stock is empty you may redeal, {redeal_limit}: turn the waste over, unshuffled."
  redeals_left: if redeals = unlimited then "" else "{redeals - redealt:redeal} left"
  home(suit): '"{suit} {top(foundation[suit])}"'
  spot(number, row): >
    if row <= count(column[number]) then "{item(column[number], row):4}" else "    "

actions:
  move:
    about: "Move a card, and any that cover it, to a column."
    pick:
      card: in_view + top(waste, 1) + foundation_tops
      to: 1 to 7
    requires:
      worry_back:
        when: not worry_back
        rule: card not in foundation_tops
        say: "A card stays on its foundation."
      king_to_a_space:
        when: column[to] is empty and empty_column = king
        rule: card.rank = K
        say: "An empty column takes only a king."
      build_down:
        about: "A card goes on the next higher rank, in the other colour."
        when: column[to] is not empty
        rule: goes_on(card, top(column[to]))
        say: "The {top(column[to])} takes only the next lower rank, in the other colour."
    say: "You move the {card} to column {to}."
    do: |
      (card,) + above(card) ⇒ column[to] face up
      tidy_up

  build:
    about: "Put a card on its foundation."
    pick:
      card: uncovered
    requires:
      build_up:
        about: "A foundation goes up in order, from the ace."
        rule: card.value = count(foundation[card.suit]) + 1
        say: "A foundation goes up in order from the ace, and it is not the turn of the {card}."
    say: "You put the {card} on its foundation."
    do: |
      card ⇒ foundation[card.suit]
      tidy_up

  draw:
    about: "Turn cards from the stock to the waste."
    requires:
      a_card_left:
        about: "There must be a card in the stock."
        rule: stock is not empty
        say: "The stock is empty."
    say: "You draw {backwards(top(stock, draw))}."
    do: deal min(draw, count(stock)) from stock to waste

  redeal:
    about: "Turn the waste over to make a new stock."
    requires:
      stock_used_up:
        rule: stock is empty and waste is not empty
        say: "A redeal needs an empty stock, and cards in the waste."
      redeals_left:
        about: "You must have a redeal left."
        rule: redealt < redeals
        say: "You have no redeal left."
    say: "You turn the waste over."
    do: |
      waste ⇒ stock
      turn stock over
      add 1 to redealt

  resign:
    about: "Give up, and keep your score."
    last_resort: 200
    say: "You resign."
    do: end "The game is given up, with {cards_home} of the 52 cards home." won by nobody

steps:
  game: |
    lay_out
    repeat: take_turn

  lay_out: |
    shuffle stock
    for row in 1 to 7:
      for number in row to 7: top(stock) ⇒ column[number]
    for pile in column: show top(pile)

  take_turn: you chooses move or build or draw or redeal or resign

  tidy_up: |
    for pile in column where pile is not empty and not top(pile).face_up:
      show top(pile)
      say "You turn up the {top(pile)}."
    set score[you] to cards_home
    if cards_home = 52: end "All four suits are home." won by you

display:
  foundations: "Foundations: {home(clubs)}   {home(diamonds)}   {home(hearts)}   {home(spades)}"
  stock: "Stock: {count(stock)}   Waste ({count(waste)}): {top(waste, draw)}   {redeals_left}"
  heading: "1    2    3    4    5    6    7"
  columns:
    for: row in 1 to max(count(pile) for pile in column)
    text: "{spot(number, row) for number in 1 to 7}"

layout:
  piles: [waste, foundation]

bots:
  tidy:
    about: "Builds when it can, moves to uncover a card or to use the waste, and otherwise draws."
    prefer:
      build: 20
      move: >
        if card in waste then 5
        else if card in foundation_tops then -1
        else if below(card) is empty then (if column[to] is empty then -1 else 2)
        else if top(below(card)).face_up then -1
        else 10 + face_down(card.zone)

progress: cards_home - still_face_down - count(stock) - count(waste)

# Turning cards up counts for more than hurrying them home.
estimate: cards_home - 3 * still_face_down - count(stock) - count(waste)

invariants:
  top_cards_are_face_up: all(top(pile).face_up for pile in column where pile is not empty)
  # No other seat would get a turn.
  a_game_for_one: count(players) = 1

examples:
  the deal leaves one card of each column face up:
    expect:
      - all(count(column[n]) = n and face_down(column[n]) = n - 1 for n in 1 to 7)
      - count(stock) = 24
  a run moves as one, and the card under it is turned up:
    during: take_turn
    given: {"column[1]": "2C 9H:up 8S:up", "column[2]": "TC:up"}
    after: [move 9H to 2]
    expect: column[2] = (TC, 9H, 8S) and column[1] = (2C,)
    seen: {1: 2C 9H 8S}
  a face-down card never moves with a run:
    during: take_turn
    given: {"column[1]": "TS 9H:up 8S:up", "column[2]": "JD:up"}
    legal: [draw, resign]
    refused: [move TS to 2]
    hidden: {1: TS}
  part of a run may move:
    during: take_turn
    given: {"column[1]": "9H:up 8S:up 7D:up", "column[2]": "9D:up"}
    after: [move 8S to 2]
    expect: column[1] = (9H,) and column[2] = (9D, 8S, 7D)
  colours alternate, and only a king fills a space:
    during: take_turn
    given: {"column[1]": "9H:up", "column[2]": "8D:up", waste: KS}
    allowed: [move KS to 3]
    refused: [move 8D to 1, move 9H to 3]
  only an uncovered card goes home, in order:
    during: take_turn
    given: {"foundation[clubs]": AC, "column[1]": "2C:up AH:up", waste: AS 3C}
    legal: [build AH, draw, resign]
  a card may come back from a foundation:
    during: take_turn
    given: {"foundation[hearts]": AH 2H 3H, "column[1]": "4S:up", "score[1]": 3}
    after: [move 3H to 1]
    expect: column[1] = (4S, 3H)
    scores: [2]
  without worrying back it stays there:
    options: {worry_back: false}
    during: take_turn
    given: {"foundation[hearts]": AH 2H 3H, "column[1]": "4S:up"}
    refused: [move 3H to 1]
  of three cards drawn the third lies on top:
    options: {draw: 3}
    during: take_turn
    given: {stock: 4D 3D 2D}
    after: [draw]
    expect: waste = (2D, 3D, 4D)
  a redeal keeps the order of the stock:
    during: |
      stock ⇒ column[7] face up
      (2D, 3D, 4D) ⇒ waste
      take_turn
    after: [redeal]
    expect: stock = (4D, 3D, 2D)
  the redeals run out:
    options: {redeals: 2}
    during: |
      stock ⇒ waste
      take_turn
    given: {redealt: 2}
    refused: [redeal, draw]
  the last king wins:
    during: |
      for card in stock where card != KS: card ⇒ foundation[card.suit]
      KS ⇒ waste
      take_turn
    after: [build KS]
    scores: [52]
    winners: [1]
  resigning keeps the score, and is no win:
    during: take_turn
    given: {"foundation[hearts]": AH, "score[1]": 1}
    after: [resign]
    over: true
    scores: [1]
    winners: []
