name: The 56 minor arcana of the tarot

tables:
  suits: |
    suit  letter  suit_name
    ♠     S       Swords
    ♦     D       Coins
    ♥     H       Cups
    ♣     C       Wands
  ranks: |
    rank  called
    1     Ace
    2     2
    3     3
    4     4
    5     5
    6     6
    7     7
    8     8
    9     9
    10    10
    11    Page
    12    Knight
    13    Queen
    14    King

cards:
  minors:
    each: [suits, ranks]
    id: "{letter}{rank}"
    name: "{called} of {suit_name}"
    face:
      index: "{rank} {suit}"
      emblem: "{suit}"
      pips: "{called}"
      colour: "{suit}"
      colours: {♠: navy, ♦: gold, ♥: red, ♣: green}
      details: []
      shown_as:
        called: {Ace: 1, Page: ♟, Knight: ♞, Queen: ♛, King: ♚}
