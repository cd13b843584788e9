name: Youscout
by: JRF
about: "A tarot solitaire: steer a token round a hexagram, and have it home when the end comes."
players: 1
uses: [tarot-minors, tarot-majors]

rulebook:
  setup: "Lay out the board, and then choose where to start. The next sections say how."
  board: >
    Set aside the Fool (A0) and Death (A13). Shuffle the other majors, some reversed, and deal one
    to each of six places in a ring. Places 1 to 3 are the lower trigram, and each keeps a pile of
    cups. Places 4 to 6 are the upper trigram, and keep coins. Two more piles belong to no place:
    the reserve, for coins, and the swords.
  swap: >
    {swap_manner} To swap is to turn A8 into A11 and A11 into A8, each lying as the other lay.
  start: >
    Put the token on a place. After a lower start the terminal card is A13, and after an upper one
    A0; the other stays on the table as the purpose card. Shuffle the terminal with the 56 minors to
    make the talon.
  goal: "Steer the token round the six places, and have it at home when the game ends."
  turn: "Draw one card, and follow its rule."
  drawing: >
    Draw a card, and find the rule for its suit and the token's trigram. If its comparison holds,
    make its "move" changes and move the token in its direction. If not, make its "stay" changes.
    Where the rule has a "chosen stay", you may take that in place of the move.
  notation: >
    $ is the drawn card. @ is the token's place, ← the next higher and → the next lower; ↑ and ↓
    lead across to the other trigram. An arrow and a suit name the pile there, or else the suit's
    shared pile. An arrow and A name the major there, and [♠/] and [/♠] are the first and second of
    its scores, exchanged if it is reversed, times {multiplier}, rounded up. Max, Min and Sum are of
    a pile's cards, and 0 if it is empty; but with ! an empty pile makes you stay. Suitable is any
    card with which the comparison holds. ⇒ moves cards, and × is the discards.
  scoring: >
    A minor scores its number. The Page scores {S11.value}, the Knight {S12.value}, the Queen
    {S13.value} and the King {S14.value}.
  war: "{if war = 0 then no_war else how_war_goes}"
  end: >
    The game ends when the terminal card has been drawn {terminals:time}. After a lower start you
    win if the token is then on one of the places {lower_homes}; after an upper start, on one of
    {upper_homes}. Each time before that, shuffle the terminal with the talon and the discards, and
    go on.

options:
  terminals:
    about: "How many times the terminal card is drawn."
    default: 3
    at_least: 1
  multiplier:
    about: "What the majors' scores are multiplied by. The author offers 1, 1.5, 2, 2.5 and 3."
    type: decimal
    default: 2
    at_least: 0
  courts:
    about: "Which column of court_scores the court cards use."
    choices: [ranked, ten, k13a, k13b]
    default: ranked
  swap:
    about: "When A8 and A11 change places."
    choices: [memorial, expansive, solid, none]
    default: memorial
  war:
    about: "How many cards may be transferred in a war."
    default: 0
    at_least: 0
    unlimited: true
  war_border:
    about: "Between which piles a war may transfer cards."
    choices: [same, cross, full]
    default: cross
  war_to_reserve:
    about: "How many of a war's transfers may go to the reserve."
    default: 2
    at_least: 0
    unlimited: true

tables:
  places: |
    place  trigram  left  right  above  below
    1      lower    2     6      4      none
    2      lower    3     1      5      none
    3      lower    4     2      6      none
    4      upper    5     3      none   1
    5      upper    6     4      none   2
    6      upper    1     5      none   3
  scores: |
    major  ♠    ♦    ♥    ♣
    A0     0/5  5/5  5/5  3/5
    A1     3/3  5/7  0/3  7/5
    A2     0/5  7/3  7/5  3/3
    A3     3/3  0/3  7/5  5/7
    A4     3/3  0/3  5/7  7/5
    A5     5/0  7/3  3/3  7/5
    A6     3/3  5/3  5/7  7/0
    A7     7/7  3/3  0/3  5/5
    A8     5/5  0/3  7/7  3/3
    A9     0/7  7/3  3/3  5/5
    A10    5/5  5/5  5/5  3/0
    A11    5/5  5/5  0/3  5/5
    A12    3/5  3/7  3/5  0/7
    A13    5/0  5/5  5/3  5/5
    A14    5/5  7/3  3/7  0/3
    A15    5/3  3/7  5/0  3/7
    A16    5/7  5/3  7/0  3/3
    A17    5/3  5/7  3/3  7/0
    A18    3/7  0/7  5/5  3/3
    A19    7/3  0/7  3/3  5/5
    A20    5/0  7/3  3/5  3/7
    A21    0/5  3/7  7/3  3/5
  court_scores: |
    rank  ranked  ten  k13a  k13b
    11    11      10   11    11
    12    12      10   12    11
    13    13      10   12    12
    14    14      10   13    13
  omens: |
    omen           odd_reversed  even_reversed  start_in
    force whirl    false         false          lower
    force eclipse  false         true           lower
    field whirl    true          true           upper
    field eclipse  true          false          upper

cards:
  minors:
    value: if card.rank <= 10 then card.rank else card[courts]
    start_in: talon
  majors:
    about: "In play a major's scores are multiplied, and each pair is exchanged if it is reversed."
    start_in: undealt

zones:
  board:
    about: "The major of each place."
    one_per: places
    seen_by: everyone
  pile:
    one_per: places
    seen_by: everyone
  reserve:
    seen_by: everyone
  swords:
    seen_by: everyone
  talon:
    seen_by: nobody
  discard:
    seen_by: everyone
  in_play:
    about: "The drawn card, until its rule puts it somewhere."
    seen_by: everyone
  purpose:
    seen_by: everyone
  undealt:
    seen_by: nobody

state:
  token: {type: places, about: "The token's place."}
  start: {type: places, about: "The place where you started."}
  omen: omens or none
  drawn: {type: card or none, about: "The card last drawn."}
  rule: {type: rule or none, about: "The rule for that card."}
  terminals_drawn: {type: number, about: "How often the terminal card has been drawn."}
  transfers: {type: number, about: "Transfers in this war."}
  transfers_to_reserve: {type: number, about: "Transfers to the reserve in this war."}

notation:
  prefixes:   # a prefix names a place
    "@":
      typed: here
      place: token
    ←:
      typed: left
      place: token.left
    →:
      typed: right
      place: token.right
    ↑:
      typed: up
      place: token.above
    ↓:
      typed: down
      place: token.below
    $:
      typed: drawn
      means: drawn
  symbols:    # a symbol says what is meant at that place
    ♠:
      typed: swords
      means: swords
    ♦:
      typed: coins
      means: if place != none and place.trigram = upper then pile[place] else reserve
    ♥:
      typed: cups
      means: if place != none and place.trigram = lower then pile[place] else none
    ♣:
      typed: wands
    A:
      typed: major
      means: if place != none then top(board[place]) else none
    ×:
      typed: x
      means: discard
  sides: round_up(side * multiplier)

rule_fields:
  direction: value
  move: changes
  stay: changes
  chosen_stay: changes
  starts_war: value
  costs: value

rules:
  upper_sword:
    about: >
      Your best coin here fights the sword. Win, and move to the next lower place; lose, and that coin
      passes to the next higher place, or from 6 to the reserve.
    when: token.trigram = upper and drawn.suit = ♠
    compare: Max(@♦) + (→A)[/♠] > $♠ + (→A)[♦/]
    direction: →
    move: $♠⇒(↑♠)
    stay: $♠⇒×, Max(@♦)⇒(←♦)
  upper_coin:
    about: "A coin joins the pile at your place."
    when: token.trigram = upper and drawn.suit = ♦
    stay: $♦⇒(@♦)
  upper_cup:
    about: >
      The cup goes to the pile below. If it beats the major at the next higher place, you move there.
    when: token.trigram = upper and drawn.suit = ♥
    compare: $♥ + (@A)[♥/] > (←A)[♣/]
    direction: ←
    move: $♥⇒(↓♥)
    stay: $♥⇒(↓♥)
  upper_wand:
    about: >
      With the best cup below, the wand fights all the coins here. Win, and spend that cup to go down;
      lose, and your best coin goes to the reserve.
    when: token.trigram = upper and drawn.suit = ♣
    compare: $♣ + (@A)[♣/] + Max(↓♥!) + (↓A)[/♥] > Sum(@♦) + (@A)[/♦]
    direction: ↓
    move: $♣⇒×, Max(↓♥)⇒×
    stay: $♣⇒×, Max(@♦)⇒(↓♦)
  lower_sword:
    about: >
      With the reserve, the sword fights the coins above and the swords. Win, and either go up, spending
      the reserve and the swords, or stay and give up all the cups here. Lose, and give up the best cup
      here.
    when: token.trigram = lower and drawn.suit = ♠
    compare: $♠ + (@A)[♠/] + Sum(↓♦) > (↑A)[/♠] + Sum(↑♦) + Sum(↑♠)
    direction: ↑
    move: (↓♦)⇒×, (↑♠)⇒×, $♠⇒(↑♠)
    stay: Max(@♥)⇒×, $♠⇒×
    chosen_stay: (@♥)⇒×, $♠⇒×
    starts_war: true
    costs: '"Moving costs the reserve and swords; staying, the cups here."'
  lower_coin:
    about: >
      If the coin beats the major at the next higher place, it goes to the pile above and you move to
      that major. If not, it goes to the reserve.
    when: token.trigram = lower and drawn.suit = ♦
    compare: $♦ + (@A)[♦/] > (←A)[/♦]
    direction: ←
    move: $♦⇒(↑♦)
    stay: $♦⇒(↓♦)
  lower_cup:
    about: "A cup joins the pile at your place."
    when: token.trigram = lower and drawn.suit = ♥
    stay: $♥⇒(@♥)
  lower_wand:
    about: >
      The wand must beat one of the cups here and the major at the next lower place. If it does, spend
      the least such cup and move there.
    when: token.trigram = lower and drawn.suit = ♣
    compare: $♣ + (@A)[/♣] > Suitable(@♥!) + (→A)[/♥]
    direction: →
    move: $♣⇒×, Min(Suitable(@♥))⇒×
    stay: $♣⇒×

terms:
  you: first(players)
  terminal: if start.trigram = lower then A13 else A0
  lower_homes: (2, 5)
  upper_homes: (5, 6)
  homes: if start.trigram = lower then lower_homes else upper_homes

  is_odd(card): card.number mod 2 = 1
  odds: count(card in cards_in(board) where is_odd(card))
  expansive_swap: >
    if A8 in board and A11 in board then true
    else if A8 in board then odds > 3 or (odds = 3 and not A8.reversed)
    else odds < 3 or (odds = 3 and not A11.reversed)
  swaps: >
    swap = memorial or (swap = expansive and expansive_swap) or (swap = solid and odds in 2 to 4)
  lies_as(card, sign): card.reversed = (if is_odd(card) then sign.odd_reversed else sign.even_reversed)
  is_seen(sign): odds = 3 and all(card in cards_in(board) where lies_as(card, sign))

  war_piles: if war_border = full then pile + reserve + swords else pile + reserve
  holds_cups(zone): zone in pile and zone.key.trigram = lower

  # For the rulebook and the table.
  swap_manner: >
    if swap = memorial then "Always swap."
    else if swap = none then "Never swap."
    else if swap = solid then "Swap if 2, 3 or 4 majors are odd. If exactly 3 are odd then, and they lie
    as in the table of omens, start in the omen's trigram and lay the purpose card sideways."
    else "Swap if both are there; A8 alone if over 3 majors are odd; A11 alone if under 3 are; and
    with exactly 3, either one if it is upright."
  war_reach: >
    if war_border = same then "A card keeps to places 1 to 3, or to 4 to 6 and the reserve."
    else if war_border = cross then "Cards go between the places' piles and the reserve."
    else "Cards go between any piles, or to the discards."
  no_war: '"There is no war in this game; the option war brings it in."'
  how_war_goes: >
    "After you choose to move on a sword in the lower trigram, you may transfer up to {war} cards,
    one by one, at most {war_to_reserve} of them to the reserve. {war_reach}"
  mark(place): if place = token then "▶{place}◀" else "[{place}]"
  turned(card): if card.reversed then "{card.id}r" else card.id
  spot(place): '"{mark(place)} {turned(top(board[place]))}"'
  powers(card): >
    "{card[♠/]:>2}/{card[/♠]:3} {card[♦/]:>2}/{card[/♦]:3} {card[♥/]:>2}/{card[/♥]:3}
    {card[♣/]:>2}/{card[/♣]:2}"
  pile_kind(place): if place.trigram = upper then "Coins" else "Cups"
  purpose_cards: if omen = none then "{top(purpose).name}" else "{top(purpose).name}, sideways"

actions:
  start:
    about: "Put the token on its first place."
    pick:
      place: places
    requires:
      omen:
        about: "After an omen, start in its trigram."
        when: omen != none
        rule: place.trigram = omen.start_in
        say: "The {omen} bids you start in the {omen.start_in} trigram: {allowed}."
    menu_notes:
      homes: "{place.trigram}, home {if place.trigram = lower then lower_homes else upper_homes:or}"
    say: "You start at place {place}."
    do: |
      set start to place
      set token to place

  draw:
    about: "Draw the top card of the talon."
    say: "You draw the {top(talon)} at place {token}."
    do: |
      top(talon) ⇒ in_play
      set drawn to top(in_play)

  move:
    about: "Move the token, as the comparison allows."
    say: "You choose to move."
    do: |
      move_token
      if rule.starts_war: wage_war

  stay:
    about: "Stay where you are, and pay the rule's price for that."
    say: "You choose to stay."
    do: do rule.chosen_stay

  replace:
    about: "In a war, transfer a card from one pile to another."
    pick:
      card: cards_in(war_piles)
      to: (if war_border = full then war_piles + discard else war_piles) - card.zone
    requires:
      transfers_left:
        rule: transfers < war
        say: "A war allows {war} transfers."
      border:
        when: war_border = same
        rule: holds_cups(to) = holds_cups(card.zone)
        say: "A card keeps to its side: places 1 to 3, or places 4 to 6 and the reserve."
      reserve_limit:
        when: to = reserve
        rule: transfers_to_reserve < war_to_reserve
        say: "Only {war_to_reserve} of a war's transfers may go to the reserve."
    say: "You transfer the {card} to {to}."
    do: |
      card ⇒ to
      add 1 to transfers
      if to = reserve: add 1 to transfers_to_reserve

  done:
    about: "End the war."
    menu_notes:
      left: {when: war != unlimited, say: "{war - transfers} more allowed"}
    say: "You end the war."
    do: leave wage_war

steps:
  game: |
    make_board
    you chooses start
    terminal ⇒ talon
    shuffle talon
    repeat:
      you chooses draw
      if drawn = terminal: count_terminal
      else: follow_rule

  make_board: |
    (A0, A13) ⇒ purpose
    shuffle undealt with reversals
    deal 1 from undealt to board
    if (A8 in board or A11 in board) and swaps:
      swap A8 with A11
      say "Strength (A8) and Justice (A11) change places."
    if swap = solid: set omen to first(sign in omens where is_seen(sign))
    if omen != none: say "An omen, the {omen}! You must start in the {omen.start_in} trigram."

  follow_rule: |
    set rule to matching_rule
    if not rule.compare:
      do rule.stay
      say "The token stays."
    else if rule.chosen_stay = none: move_token
    else: you chooses move or stay
    if in_play is not empty: in_play ⇒ discard

  move_token: |
    do rule.move
    set token to rule.direction
    say "The token moves to place {token}."

  wage_war: |
    reset transfers, transfers_to_reserve
    if you can replace: say "A war! You may transfer cards between the piles, or be done."
    while you can replace: you chooses replace or done

  count_terminal: |
    add 1 to terminals_drawn
    if terminals_drawn = terminals: finish
    say "That is the terminal card: {terminals_drawn} of {terminals}."
    say "It is shuffled back into the talon, with the discards."
    reset drawn, rule
    in_play ⇒ talon, discard ⇒ talon
    shuffle talon

  finish: |
    if token not in homes: end "The last terminal finds the token away from home." won by nobody
    add 1 to score[you]
    end "The last terminal finds the token at home." won by you

display:
  hexagram: |
    {"upper trigram":22}{spot(6):16}{spot(4)}
    {"":30}{spot(5)}
    {"":30}{spot(2)}
    {"lower trigram":22}{spot(3):16}{spot(1)}
  heading: |
    {"":22}Swords Coins  Cups   Wands
    {"":5}{"major":18}S ♠    D ♦    H ♥    C ♣   pile
  places:
    for: place in backwards(places)
    text: >
      {mark(place):4} {top(board[place]).name:16} {powers(top(board[place]))}  {pile_kind(place)}:
      {pile[place]}
  shared_piles: |
    Reserve of Coins ↓♦: {reserve}    Swords ↑♠: {swords}
    Talon, to draw from: {count(talon)}    Discards: {count(discard)}
  choosing_a_start:
    when: start = none
    text: |
      Each major has two scores for each suit. An r marks a reversed one.
      Each card that you draw may move your token. One of them is the terminal card.
      When it has come up {terminals:time} the game ends, and you win if the token is home.
      After a lower start the terminal card is Death (A13), and home is {lower_homes:or}.
      After an upper start it is the Fool (A0), and home is {upper_homes:or}.
      The other one is the purpose card, which stays on the table and does nothing.
  goal:
    when: start != none
    text: |
      Terminal card: {terminal.name} ({terminal}), drawn {terminals_drawn} of {terminals} times. The last time ends the game.
      To win, end at home: {homes:or}.   Purpose card, out of play: {purpose_cards}
      $ the drawn card   @ your place   ← next higher   → next lower   ↑, ↓ across
      (@A)[♥/] and (@A)[/♥]: the first and second score for Cups of the major there
  move_or_stay:
    when: in_play is not empty and drawn != terminal
    text: |
      With the {drawn.name} you may move to place {rule.direction}, or stay.
      {if rule.costs != none then rule.costs else ""}

layout:
  map: |
    6  .  4
    .  5  .
    .  2  .
    3  .  1
  zones: [board, pile]
  markers: token
  lines: places
  piles: discard
  panels: [choosing_a_start, goal, move_or_stay]

bots:
  always-move:
    about: "Moves whenever it may."
    prefer:
      move: 1
  always-stay:
    about: "Stays whenever it may."
    prefer:
      stay: 1

# Home is easier to reach from a start in the lower trigram.
estimate: (if start.trigram = lower then 1 else 0) + (if token in homes then 0.5 else 0)

measures:
  wins_by_start:
    about: "Wins by starting place"
    value: score[you] = 1
    by: start

invariants:
  one_major_a_place: all(zone in board where count(zone) <= 1)
  # No other seat would get a turn.
  a_game_for_one: count(players) = 1

examples:
  a tie stays:
    during: follow_rule
    given: {token: 5, drawn: H4, in_play: H4, "board[5]": A10, "board[6]": A1}
    expect:
      - token = 5
      - H4 in pile[2]
  a reversed major exchanges its scores:
    during: follow_rule
    given: {token: 5, drawn: H4, in_play: H4, "board[5]": A10, "board[6]": "A1:reversed"}
    expect: token = 6
  an empty needed pile stays, and the stay changes happen:
    during: follow_rule
    given: {token: 4, drawn: C14, in_play: C14, "pile[4]": D1 D2, "board[4]": A1, "board[1]": A2}
    expect:
      - token = 4
      - D2 in reserve
  the least suitable cup is spent:
    during: follow_rule
    given: {token: 2, drawn: C5, in_play: C5, "pile[2]": H9 H4 H2, "board[2]": A1, "board[1]": A7}
    expect:
      - token = 1
      - pile[2] = (H9, H4)
  of equal scores the longest lain is taken:
    options: {courts: ten}
    during: follow_rule
    given: {token: 6, drawn: S14, in_play: S14, "pile[6]": D10 D14, "board[5]": A5}
    expect: reserve = (D10,)
  the swap keeps each place's orientation:
    stack: ["A8:reversed A11 A1 A2 A3 A4"]
    expect:
      - A11 in board[1] and A11.reversed
      - A8 in board[2] and not A8.reversed
  an omen narrows the start:
    options: {swap: solid}
    stack: [A1 A2 A3 A4 A5 A6]
    legal: [start 1, start 2, start 3]
