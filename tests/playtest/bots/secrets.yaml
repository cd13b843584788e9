name: Secrets
about: "Each way of hiding something, or of giving it away, that no shipped game has."
players: 3
uses: standard-deck

options:
  way:
    choices: [number, envelope, skipping, digging, hinting, announcing, blind, reversing]
    default: number

cards:
  standard:
    only: {rank: [9, T, J, Q, K, A]}

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  aside: {one_per: player, seen_by: owner}
  pile: {seen_by: everyone}

state:
  wish: {type: number, one_per: player, seen_by: owner}
  wanted: suits or none
  marked: card or none

actions:
  wish:
    pick:
      number: 1 to 5
    seen_by: owner
    do: set wish[player] to number
  stash:
    pick:
      card: hand[player]
    do: card ⇒ aside[player]
  play:
    pick:
      card: hand[player]
    requires:
      match:
        rule: wanted = none or card.suit = wanted
        say: "Play {wanted}."
    do: card ⇒ pile
  steal:
    pick:
      place: 1 to count(hand[left_of(player)])
    do: item(hand[left_of(player)], place) ⇒ hand[player]
  wait:
    about: "Do nothing."

steps:
  game: |
    if way = reversing: shuffle deck with reversals
    else: shuffle deck
    deal 4 from deck to hand
    for suit in suits:
      if way = envelope: players choose wish or stash at once
      for seat in players: take_turn(seat, suit)
      if way = number or way = envelope:
        for seat in players: say "{seat} wished for {wish[seat]}."
      if way = envelope:
        for seat in players: aside[seat] ⇒ pile

  take_turn(seat, suit): |
    if way = number: seat chooses wish
    if way = skipping:
      set wanted to suit
      seat chooses play if able
    if way = digging:
      while deck is not empty and not any(card in hand[seat] where card.suit = suit): top(deck) ⇒ hand[seat]
    if way = hinting:
      say "The top card is one of the {top(deck).suit}."
      top(deck) ⇒ hand[seat]
    if way = announcing:
      set marked to top(deck)
      top(deck) ⇒ hand[seat]
    if way = blind: seat chooses steal
    if way = reversing: top(deck) ⇒ hand[seat]
    if way = skipping or way = envelope: seat chooses wait
    else: seat chooses play or wait
