name: Tables and options
players: 1
uses: ../little-deck.yaml
options:
  stake: {default: 100, at_least: 1, at_most: 500}
  factor: {type: decimal, default: 0.25}
  redeals: {default: 3, at_least: 0, unlimited: true}
  passing: {choices: [rotate, none], default: rotate}
  size: {choices: [5, 7], default: 5}
  trading: {default: true}
tables:
  places: |
    place  half        next  power  open   share
    1      lower       2     3/5    true   0.5
    2      lower       4     1/2    false  1
    4      upper deck  none  7/0    true   -
  marked: |
    | name  | cost | extra |
    | ----- | ---- | ----- |
    | cheap | -1   | 5     |
    | dear  | 9    | 6     |
  listed:
    - {colour: green, after: blue}
    - {colour: blue, after: green}
  bonuses: |
    rank  bonus  pair
    1     11     1/2
    4     44     3/4
  specials: |
    id  special
    B2  true
zones:
  deck: {seen_by: everyone}
  pile: {one_per: places, seen_by: everyone}
state:
  token: {type: places, start: 1}
  column: one of cost, extra
  tint: {type: listed, start: blue}
steps:
  game: set B1.reversed to true
examples:
  defaults:
    expect: stake = 100 and factor = 1 / 4 and redeals = 3 and passing = rotate and size = 5 and trading
  other values:
    options: {stake: 500, factor: 0.1, redeals: unlimited, passing: none, size: 7, trading: false}
    expect:
      - stake * factor = 50 and redeals = unlimited and size + 1 = 8 and not trading
      - passing != rotate and passing = none and passing = "none"
  a table is the list of its keys:
    expect:
      - places = (1, 2, 4) and marked = (cheap, dear) and listed = (green, blue)
      - row(places, 3) = 4 and row(marked, token + 1) = dear
      - 4 in places and token + 2 not in places
  cells:
    expect:
      - token.half = lower and token.next = 2 and token.next.next.half = "upper deck"
      - places[4].next = none and places[4].share = none and token.share = 0.5 and not token.next.open
      - marked[cheap].cost = -1 and marked[dear][column] = 9 and marked[dear][extra] = 6
      - tint.after = green and tint.after.after = blue
      - (place in places where place.open) = (1, 4)
  pairs, which a reversed card exchanges:
    expect:
      - token[power/] = 3 and token[/power] = 5 and token.next[/power] = 2
      - R1[pair/] = 1 and R1[/pair] = 2 and B1[pair/] = 2 and B1[/pair] = 1
  a card has the columns of the tables that share a key with it:
    expect:
      - R1.suit = red and R1.warm and not top(deck).suit.warm and top(deck).mark = B
      - R1.bonus = 11 and top(deck).bonus = 44 and R2.bonus = none
      - B2.special = true and B3.special = none
      - R1.name = "red 1" and top(deck).id = "B4" and R3.value = 30
  a zone for each row:
    given: {"pile[2]": R1}
    expect: pile[token.next] = (R1,) and R1.zone.key = 2 and R1.zone.key.next = 4 and R1.owner = none
