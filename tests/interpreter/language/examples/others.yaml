name: Hands held outwards, keys of several kinds, and a new deal
players: 3
uses: standard-deck
cards:
  standard:
    value: 20 - card.ace_high
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner, shown_in_order: value}
  forehead: {one_per: player, seen_by: others}
steps:
  game: say "Nothing happens."
examples:
  all but the owner see it:
    given: {"forehead[2]": AS}
    seen: {1: AS, 3: AS}
    hidden: {2: AS}
  a truth in a key counts before the number after it:
    given: {"hand[1]": AS 2H 5H KC}
    expect: highest(card in hand[1] by (card.suit = hearts, card.ace_high)) = 5H
  a move takes its phrases in either order, and may choose its target:
    during: AS ⇒ if count(players) = 3 then hand[1] else deck at the bottom face up
    given: {"hand[1]": 2H}
    seen: {2: AS}
    expect: bottom(hand[1]) = AS
  gathering all cards ends the showing of a zone:
    during: |
      show hand[1] to everyone
      all cards ⇒ deck
      AS ⇒ hand[1]
    seen: {1: AS}
    hidden: {2: AS}
