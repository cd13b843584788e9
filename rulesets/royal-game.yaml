name: The Royal Game of Human Life
by: Compiled by Sophie Halim, from Gerald Suster's The Truth About the Tarot
about: "A tarot race on the Tree of Life: bring your pack from 10 to an ace, and send the others back."
players: 2 to 6
uses: tarot-minors

rulebook:
  goal: "Be the first to play an ace on your own pack."
  cards: >
    Suits mean nothing. The {S11.called} counts {S11.worth}, the {S12.called} {S12.worth} and the
    {S13.called} {S13.worth}. The {S14.called} is any number, and the Fool any number or trump: you
    name it as you play it, and it stays so.
  deal: "Deal {hand_size} cards each. The rest are the deck. Seat 1 begins."
  turns: >
    On your turn do one thing: play a card on any pack
    and draw from the deck; or draw from the deck or the discards and then
    discard{if trading then '; or trade' else ''}.
  packs: >
    Only you may start your pack, with {if opening = ten then 'a 10' else 'any number but an ace'}.
    A number is covered by the next lower number, or by a trump whose path touches it. A trump is
    covered only by the number at the other end of its path. So trumps can hurry you down the Tree,
    or send a rival back up.
  trading: "{if trading then how_to_trade else ''}"
  running_out: >
    When a card is needed and the deck is empty, turn the discards over. If there are none, or if
    after a play no card outside the packs fits any pack, {way_out}.
  end: >
    Play an ace on your own pack, and you win at once. {if ace_on_opponent = owner_wins then 'An ace on
    a rival pack wins for its owner.' else ''}

options:
  opening:
    about: "What may start a pack."
    choices: [ten, any_but_ace]
    default: ten
  ace_on_opponent:
    about: "What an ace on another player's pack does."
    choices: [stands, owner_wins, forbidden]
    default: stands
  exhausted:
    about: "What happens when the cards run out, or none fits: a new deck, or a drawn game."
    choices: [recycle, draw]
    default: recycle
  trading:
    about: "Whether players may trade."
    default: true

tables:
  paths: |
    trump       lower  higher
    Magus       1      3
    Priestess   1      6
    Empress     2      3
    Hero        2      4
    Star        2      6
    Chariot     3      5
    Lovers      3      6
    Lust        4      5
    Hermit      4      6
    Adjustment  5      6
    HangedMan   5      8
    Fortune     4      7
    Death       6      7
    Devil       6      8
    Art         6      9
    Tower       7      8
    Emperor     7      9
    Moon        7      10
    Sun         8      9
    Aeon        8      10
    Universe    9      10
  trumps: |
    trump       title
    Fool        Fool
    Magus       Magus
    Priestess   Priestess
    Empress     Empress
    Hero        Hero
    Star        Star
    Chariot     Chariot
    Lovers      Lovers
    Lust        Lust
    Hermit      Hermit
    Adjustment  Adjustment
    HangedMan   Hanged Man
    Fortune     Fortune
    Death       Death
    Devil       Devil
    Art         Art
    Tower       Tower
    Emperor     Emperor
    Moon        Moon
    Sun         Sun
    Aeon        Aeon
    Universe    Universe
  ranks: |
    rank  called    worth
    1     Ace       1
    2     2         2
    3     3         3
    4     4         4
    5     5         5
    6     6         6
    7     7         7
    8     8         8
    9     9         9
    10    10        10
    11    Princess  10
    12    Prince    9
    13    Queen     6
    14    Knight    none

cards:
  minors:
    face:
      index: "{worth} {suit}"
      shown_as: {called: {Princess: ♟, Prince: ♝}}
  majors:
    each: trumps
    name: "{title}"
    face:
      index: "{higher} {lower}"
      emblem: "{trump}"
      colour: purple
      shown_as:   # each trump's planet or sign of the zodiac
        trump: {
          Fool: ♅, Magus: ☿, Priestess: ☽, Empress: ♀, Hero: ♉, Star: ♒, Chariot: ♋, Lovers: ♊,
          Lust: ♌, Hermit: ♍, Adjustment: ♎, HangedMan: ♆, Fortune: ♃, Death: ♏, Devil: ♑, Art: ♐,
          Tower: ♂, Emperor: ♈, Moon: ♓, Sun: ☉, Aeon: ♇, Universe: ♄}

zones:
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [worth, rank, higher, lower]
  pack:
    one_per: player
    seen_by: everyone
  discard:
    seen_by: everyone

state:
  played_as:
    type: number or trumps or none
    one_per: card
  stands_at:
    about: "The last number played on a pack."
    type: number or none
    one_per: player
  needs:
    about: "The only number that a pack takes, while a trump is on top."
    type: number or none
    one_per: player
  trader: {type: player or none, about: "Who has offered a trade in this turn."}
  offer: {type: card or none, about: "The card on offer."}
  asked: {type: number or word or none, about: "What is asked for it."}

terms:
  hand_size: 11
  numbers: 1 to 10
  meanings(card): >
    if card = Fool then numbers + paths
    else if card.trump != none then (card.trump,)
    else if card.worth = none then numbers
    else (card.worth,)
  is_wild(card): count(meanings(card)) > 1
  touches(meaning, number): meaning in paths and number in (meaning.lower, meaning.higher)
  other_end(trump, number): if number = trump.lower then trump.higher else trump.lower
  opens(meaning): if opening = ten then meaning = 10 else meaning in numbers and meaning != 1
  covers(meaning, number): (meaning in numbers and meaning = number - 1) or touches(meaning, number)
  fits(meaning, seat): >
    if pack[seat] is empty then opens(meaning)
    else if needs[seat] != none then meaning = needs[seat]
    else covers(meaning, stands_at[seat])
  is_deadlock: >
    not any(fits(meaning, seat) for card in cards_in(hand) + deck + discard
    for meaning in meanings(card) for seat in players)
  kind(card): >
    if card.trump != none then card.trump else if card.rank <= 10 then card.rank else card.called
  kinds: distinct(kind(card) for card in all cards)
  named(sort): if sort in trumps then "the {sort.title}" else "any {sort}"

  # For the rulebook and the table.
  how_to_trade: >
    "Offer a card, and ask for a kind of card. The others answer in turn: they accept, decline, or
    suggest another trade, which you accept or decline. The first agreement ends your turn. If there
    is none, do something else. All offers are public."
  way_out: >
    if exhausted = draw then "nobody wins"
    else "shuffle all the covered cards, the deck and the discards into a new deck"
  called(meaning): if meaning in trumps then "{meaning.title}" else "{meaning}"
  naming(card, meaning): if is_wild(card) then " as {called(meaning)}" else ""
  on_tree(number): if number in stands_at then "▶{number}◀" else "({number})"
  marks(number): >
    if number in stands_at then " ({seat for seat in players where stands_at[seat] = number})" else ""
  ways_on(number): >
    "{trump.title}→{other_end(trump, number)}" for trump in paths where touches(trump, number)
  ways_home(number): >
    if paths_from(number) is empty then "{number:>2}{marks(number)}: no trump"
    else "{number:>2}{marks(number)}: {paths_from(number)}"
  paths_from(number): '"{trump.title}→{trump.lower}" for trump in paths where trump.higher = number'
  held(card): if card.lower = none then "{card.id}" else "{card.title}({card.higher}-{card.lower})"
  place_in_hand(card): >
    if card.lower != none then 100 * card.higher + card.lower
    else if card.worth != none then card.worth else 11
  starter: if opening = ten then "its owner's 10" else "its owner's 2 to 10"
  takes(seat): >
    if pack[seat] is empty then starter
    else if needs[seat] != none
    then "only {needs[seat]}, after the {called(played_as[top(pack[seat])])}"
    else if stands_at[seat] = 1 then "{ways_on(1)}"
    else "{stands_at[seat] - 1}, or {ways_on(stands_at[seat])}"

  # For the bots.
  heading(seat): >
    if pack[seat] is empty then 11 else if needs[seat] != none then needs[seat] else stands_at[seat]
  lands(meaning, seat): if meaning in paths then other_end(meaning, stands_at[seat]) else meaning
  helps(card, seat): >
    any(meaning in meanings(card) where fits(meaning, seat) and lands(meaning, seat) <= heading(seat))
  use_of(card, seat): >
    if is_wild(card) then 9
    else if any(other in hand[seat] where other != card and kind(other) = kind(card)) then 0
    else if helps(card, seat) then 8
    else if card.trump != none then (if card.higher <= heading(seat) then 3 else 2)
    else if card.worth <= heading(seat) then 5 else 1

actions:
  play:
    about: "Play a card on a pack, and draw."
    pick:
      card: hand[player]
      on: players
      as: meanings(card)
    requires:
      owner_opens:
        when: pack[on] is empty
        rule: on = player
        say: "Only its owner may start a pack."
      opening:
        when: pack[on] is empty
        rule: opens(as)
        say: "A pack starts with {starter}."
      fit:
        about: "The card must fit the top of the pack."
        when: pack[on] is not empty
        rule: fits(as, on)
        say: "The pack of {on} takes {takes(on)}."
      own_ace:
        when: ace_on_opponent = forbidden and as = 1
        rule: on = player
        say: "An ace goes only on your own pack."
    menu_notes:
      court: {when: card.rank != none and card.rank > 10 and not is_wild(card), say: "counts {card.worth}"}
      path: {when: as in paths, say: "{stands_at[on]}→{other_end(as, stands_at[on])}"}
    say: "{player} plays the {card}{naming(card, as)} on the pack of {on}."
    do: |
      card ⇒ pack[on]
      set played_as[card] to as
      if as in paths:
        set needs[on] to other_end(as, stands_at[on])
        say "That pack now takes only {needs[on]}."
      else:
        set stands_at[on] to as
        reset needs[on]
      if as = 1 and (on = player or ace_on_opponent = owner_wins):
        add 1 to score[on]
        end "The pack of {on} has reached the ace." won by on
      draw_from_deck(player)
      if is_deadlock: recycle("No card fits any pack.")

  draw:
    about: "Draw a card, and then discard one."
    pick:
      from: (deck, discard)
    requires:
      a_discard:
        about: "The top discard may be taken, if there is one."
        when: from = discard
        rule: discard is not empty
        say: "There is no discard to take."
    menu_notes:
      top_card: {when: from = discard, say: "{top(discard).name}"}
      afterwards: "then discard"
    say: "{player} takes a card from the {from}."
    do: |
      if from = deck: draw_from_deck(player)
      else: top(discard) ⇒ hand[player]
      player chooses discard

  discard:
    about: "Discard any card."
    pick:
      card: hand[player]
    say: "{player} discards the {card}."
    do: card ⇒ discard

  trade:
    about: "Offer a card for a kind of card."
    pick:
      card: hand[player]
      for: kinds
    requires:
      trading:
        rule: trading
        say: "There is no trading in this game."
      once_a_turn:
        about: "A player makes one offer a turn."
        rule: trader = none
        say: "You have made your offer for this turn."
    seen_by: everyone
    say: "{player} offers the {card} for {named(for)}."
    do: |
      set trader to player
      for seat in players starting after player where seat != player:
        set offer to card
        set asked to for
        seat chooses accept or decline or suggest
      reset offer, asked
      choose again

  suggest:
    about: "Answer an offer with another."
    pick:
      card: hand[player]
      for: kinds
    seen_by: everyone
    say: "{player} suggests the {card} for {named(for)}."
    do: |
      set offer to card
      set asked to for
      trader chooses accept or decline

  accept:
    about: "Agree to the trade, with a card of the kind that is asked for."
    pick:
      card: hand[player]
    requires:
      asked_for:
        about: "The card must be of the kind that is asked for."
        rule: kind(card) = asked
        say: "The offer is for {named(asked)}."
    say: "{player} accepts, and gives the {card} for the {offer}."
    do: |
      show (card, offer)
      card ⇒ hand[offer.owner], offer ⇒ hand[player]
      leave take_turn

  decline:
    about: "Turn the trade down."
    say: "{player} declines."

steps:
  game: |
    shuffle deck
    deal hand_size from deck to hand
    repeat:
      for seat in players:
        take_turn(seat)
        reset trader, offer, asked

  take_turn(seat): seat chooses play or draw or trade

  draw_from_deck(seat): |
    if deck is empty and discard is empty: recycle("The cards have run out.")
    if deck is empty:
      discard ⇒ deck
      turn deck over
      say "The discards are turned over to make the deck."
    top(deck) ⇒ hand[seat]
    say "You draw the {top(hand[seat])}." to seat

  recycle(why): |
    if exhausted = draw: end why won by nobody
    for seat in players where pack[seat] is not empty:
      for card in below(top(pack[seat])):
        card ⇒ deck
        reset played_as[card]
    discard ⇒ deck
    shuffle deck
    say "{why} The covered cards and the discards are shuffled into the deck."

display:
  tree: |
    goal  {on_tree(1)}{marks(1):9} The next lower number leads on. So do trumps, both ways:
        /  |         {ways_home(2)}
    {on_tree(3)}----+----{on_tree(2)}  {ways_home(3)}
     | \   |   / |   {ways_home(4)}
    {on_tree(5)}-\--+--/-{on_tree(4)}  {ways_home(5)}
     | \ \ | / / |
     |    {on_tree(6)}    |   {ways_home(6)}
     |  /  |  \  |   {ways_home(7)}
    {on_tree(8)}----+----{on_tree(7)}  {ways_home(8)}
      \ \  |  / /
       \  {on_tree(9)}  /     {ways_home(9)}
        \  |  /
    start {on_tree(10)}       {ways_home(10)}
  packs:
    for: seat in players
    text: "{seat}'s pack {if pack[seat] is empty then 'is empty, and waits for' else 'takes'} {takes(seat)}"
  piles: "Deck: {count(deck)}    Top discard: {top(discard).name}"
  hands:
    for: seat in players
    when: viewer = none or seat = viewer
    text: "{seat} holds {held(card) for card in sorted(card in hand[seat] by place_in_hand(card))}"
  worths: >
    11 {S11.called} = {S11.worth}, 12 {S12.called} = {S12.worth}, 13 {S13.called} = {S13.worth}.
    14 {S14.called} and the Fool are wild.
  offer:
    when: offer != none
    text: "On offer: the {offer.name}, for {named(asked)}."

layout:
  map: |
    .  1   .
    3  .   2
    5  .   4
    .  6   .
    8  .   7
    .  9   .
    .  10  .
  markers: stands_at
  lines: paths
  piles: [pack, discard]
  panels: [packs, offer]

bots:
  climber:
    about: "Heads down the Tree, sends rivals back, and trades what it does not need for what it does."
    prefer:
      play: >
        if on != player
        then (if as in paths and lands(as, on) > heading(on) and not is_wild(card) then 30 else -9)
        else if lands(as, on) > heading(on) then -9
        else 100 - 5 * lands(as, on) - (if is_wild(card) then 8 else 0) + (if as = 1 then 100 else 0)
      trade: >
        if for in numbers and fits(for, player) then 20 - use_of(card, player) else -9
      draw: if from = deck then 1 else if helps(top(discard), player) then 25 else -1
      discard: -use_of(card, player)
      accept: use_of(offer, player) - use_of(card, player) - 0.5
      suggest: -9

estimate: (if any(card in hand[seat] where helps(card, seat)) then 0.5 else 0) - heading(seat)

invariants:
  one_spare_at_most: all(seat in players where count(hand[seat]) <= hand_size + 1)

examples:
  a trump leads to the other end of its path:
    during: take_turn(1)
    given: {"pack[1]": S10, "stands_at[1]": 10, "hand[1]": Moon}
    after: [play Moon on 1]
    expect: needs[1] = 7
  a trump on top takes only that number:
    options: {trading: false}
    during: take_turn(1)
    given: {"pack[2]": S10 Moon, "stands_at[2]": 10, "needs[2]": 7, "hand[1]": S7 S9 Tower}
    legal: [play S7 on 2, draw deck]
  only its owner starts a pack, and a Princess is a ten:
    during: take_turn(1)
    given: {"hand[1]": S11 S9}
    allowed: [play S11 on 1 as 10]
    refused: [play S11 on 2, play S9 on 1]
  a wild ace wins:
    during: take_turn(1)
    given: {"pack[1]": S2, "stands_at[1]": 2, "hand[1]": H14}
    after: [play H14 on 1 as 1]
    winners: [1]
  an ace on a rival's pack stands:
    during: take_turn(1)
    given: {"pack[2]": S2, "stands_at[2]": 2, "hand[1]": H1}
    after: [play H1 on 2]
    over: false
    expect: fits("Magus", 2) and fits("Priestess", 2)
  a counter-offer can end the turn:
    during: take_turn(1)
    given: {"hand[1]": S3 S4, "hand[2]": Moon}
    after: [trade S3 for 7, suggest Moon for 4, accept S4]
    expect: Moon in hand[1] and S4 in hand[2]
  after a failed trade the turn goes on, with no second offer:
    during: take_turn(1)
    given: {"hand[1]": S3, "hand[2]": Moon}
    after: [trade S3 for 7, decline]
    legal: [draw deck]
