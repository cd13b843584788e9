name: A move to a depth
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
actions:
  bury:
    pick: {depth: 0 to 9}
    seen_by: owner
    do: hand[player] ⇒ deck under depth
steps:
  game: |
    deal 1 from deck to hand
    for seat in players: seat chooses bury
examples:
  so many cards lie above it:
    after: [bury 2]
    expect: above(B4) = (B1, B2)
  with none it is the top, and with too many the bottom:
    after: [bury 0, bury 9]
    expect: [top(deck) = B4, bottom(deck) = B3]
  several keep their order, also within their own zone:
    during: (B4, R1) ⇒ deck under 1
    expect: top(deck, 4) = (B2, B4, R1, B3)
