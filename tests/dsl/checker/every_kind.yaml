name: A value of every kind
players: 4
teams: 2
tables:
  suits: |
    suit   warm   sides
    red    true   1/2
    black  false  3/4
  ranks: |
    rank  value
    1     10
    2     20
cards:
  little: {each: [suits, ranks], id: "{suit}{rank}"}
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  grid: {one_per: [player, 1 to 2], seen_by: everyone}
state:
  n: number
  high: card or none
  log: list of number
  held: list of card
  call: number or suits or none
  phase: one of early, late
  who: player or none
  chips: {type: number, one_per: suits}
terms:
  kept(items): x in items where true
  best(items): highest(x in items by x.rank)
actions:
  play:
    pick: {card: "hand[player]"}
    requires:
      low: {rule: card.rank < 2, say: Too high.}
    do: card ⇒ deck
steps:
  game: |
    set n to count(deck) + 1
    1 chooses play if able
