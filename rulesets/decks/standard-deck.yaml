name: The standard 52-card deck

tables:
  suits: |
    suit      letter  colour
    clubs     C       black
    diamonds  D       red
    hearts    H       red
    spades    S       black
  ranks: |
    rank  called  ace_high  ace_low  pips
    2     2       2         2        2
    3     3       3         3        3
    4     4       4         4        4
    5     5       5         5        5
    6     6       6         6        6
    7     7       7         7        7
    8     8       8         8        8
    9     9       9         9        9
    T     10      10        10       10
    J     jack    11        11       10
    Q     queen   12        12       10
    K     king    13        13       10
    A     ace     14        1        1

cards:
  standard:
    each: [suits, ranks]
    id: "{rank}{letter}"
    name: "{called} of {suit}"
    face:
      index: "{rank} {suit}"
      emblem: "{suit}"
      pips: "{called}"
      colour: "{colour}"
      title: ""
      details: []
      shown_as:
        suit: {clubs: ♣, diamonds: ♦, hearts: ♥, spades: ♠}
        rank: {T: 10}
        called: {ace: 1, jack: ♞, queen: ♛, king: ♚}
