name: Options and players that size copies and zones
players: 2 to 4
options:
  piles: {default: 2, at_least: 0}
  supply: 3
  length: {choices: [short, long], default: short}
tables:
  goods: |
    good   stock
    Wool   supply
    Salt   2
  tokens: |
    token  each  cursed
    Hex    none  true
    Gem    3     false
cards:
  goods: {each: goods, copies: stock}
  tokens:
    each: tokens
    start_in: bag
    copies: >
      if card.cursed then 2 * (count(players) - 1)
      else if length = long then each * 2 else round_up(each / 2)
zones:
  deck: {seen_by: nobody}
  bag: {seen_by: nobody}
  column: {one_per: 1 to piles, seen_by: everyone}
state:
  marks: {type: number, one_per: [player, 0 to count(players)]}
actions:
  place:
    pick: {pile: 1 to piles}
    do: |
      top(deck) ⇒ column[pile]
      add pile to marks[player][count(players)]
steps:
  game: |
    shuffle deck
    for seat in players: seat chooses place
examples:
  the defaults:
    expect: [count(deck) = 5, count(bag) = 4, count(column) = 2, "count(marks[1]) = 3"]
  a cell may name an option: {options: {supply: 10}, expect: count(deck) = 12}
  there may be no copies: {options: {supply: 0}, expect: count(deck) = 2}
  a word may decide: {options: {length: long}, expect: count(bag) = 8}
  and so may the players: {players: 4, expect: [count(bag) = 8, "count(marks[1]) = 5"]}
  the steps and the cards of an example are those of its sizes:
    options: {piles: 5, supply: 6}
    during: top(column[5]) ⇒ column[4]
    given: {"column[5]": Wool_6}
    expect: "count(column[4]) = 1"
