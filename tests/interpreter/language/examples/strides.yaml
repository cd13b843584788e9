name: Strides, open-ended selections, and swapped zones
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
state:
  more: number
  counting: {type: number, start: 4}
  alarms: number
whenever:
  emptied:
    when: hand[2] is empty
    do: add 1 to alarms
actions:
  lay:
    pick: {cards: "2 or more of hand[player]"}
    do: cards ⇒ deck
  bet:
    pick: {stake: 10 to 35 counting by counting + 6}
    do: add stake to more
steps:
  game: |
    shuffle deck
    deal 3 from deck to hand
    for seat in players:
      seat chooses lay or bet
      swap hand[seat] with hand[left_of(seat)]
examples:
  a range counts by its stride, and never passes its end:
    expect:
      - (0 to 10 counting by 5) = (0, 5, 10)
      - (more to 10 counting by counting) = (0, 4, 8)
      - (10 to more counting by -counting) = (10, 6, 2)
      - (counting to 3 counting by 2) is empty
      - 8 in 0 to 10 counting by counting
      - 7 not in 0 to 10 counting by counting
  the new words are still names:
    expect: counting = 0 or more = 0
  a selection has so many or more:
    during: first(players) chooses lay or bet
    given: {"hand[1]": 2C 3C 4C}
    legal: [lay 2C 3C, lay 2C 4C, lay 3C 4C, lay 2C 3C 4C, bet 10, bet 20, bet 30]
  too few cards make no selection:
    expect: (4 or more of hand[1]) is empty
  zones exchange their cards in order, and no whenever comes between:
    during: swap hand[1] with hand[2]
    given: {"hand[1]": 3C 2C, "hand[2]": AS}
    expect: ["cards_in(hand[2]) = (3C, 2C)", "cards_in(hand[1]) = (AS,)", alarms = 0]
    hidden: {1: 2C 3C, 2: AS}
  a whenever follows the exchange:
    during: swap hand[1] with hand[2]
    given: {"hand[2]": AS}
    expect: alarms = 1
  the zones are those that were named at the start:
    during: swap AS.zone with 2C.zone
    given: {"hand[1]": 2C, "hand[2]": AS}
    expect: [AS.owner = 1, 2C.owner = 2]
  a zone swapped with itself is left alone:
    during: swap hand[1] with hand[1]
    given: {"hand[1]": "2C:up"}
    seen: {2: 2C}
