name: The Italian 40-card deck
about: "The letters are those of the Italian suits: denari, coppe, spade and bastoni."

tables:
  suits: |
    suit    letter
    coins   D
    cups    C
    swords  S
    clubs   B
  ranks: |
    rank  called  value
    A     ace     1
    2     2       2
    3     3       3
    4     4       4
    5     5       5
    6     6       6
    7     7       7
    J     knave   8
    N     knight  9
    K     king    10

cards:
  italian:
    each: [suits, ranks]
    id: "{rank}{letter}"
    name: "{called} of {suit}"
    face:
      index: "{rank} {suit}"
      emblem: "{suit}"
      pips: "{called}"
      colour: "{suit}"
      colours: {coins: gold, cups: red, swords: blue, clubs: green}
      details: []
      shown_as:
        suit: {coins: ❂, cups: ⚱, swords: ⚔, clubs: ♣}
        called: {ace: 1, knave: ♟, knight: ♞, king: ♚}
