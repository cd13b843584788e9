name: Wrong families
players: 2 to 3
uses: ../little-deck.yaml
options:
  piles: 3
cards:
  extra:
    each: suits
    id: X{suit}
    copies: piles / 2                          # error[bad-value]: comes to 1.5
  more:
    each: suits
    id: Y{suit}
    copies: if card.suit = rde then 2 else 1   # error[unknown-name]: did you mean "red"
  most:
    each: suits
    id: Z{suit}
    copies: if piles > 1 then 2 else plies     # error[unknown-name]: did you mean "piles"
zones:
  deck: {seen_by: nobody}
  cube:
    one_per: [player, 1 to 2, 1 to 2]          # error[bad-value]: one key or two
    seen_by: nobody
  column:
    one_per: 1 to count(deck)                  # error[wrong-place]: cannot say how many
    seen_by: nobody
  stack:
    one_per: piles                             # error[wrong-type]: write "1 to piles"
    seen_by: nobody
  gap:
    one_per: 1 to piles - 3                    # error[bad-value]: at least one
    seen_by: nobody
  row: {one_per: [player, suits], seen_by: owner}
state:
  debt: {type: number, one_per: [player, player]}
  marked:
    type: truth
    one_per: card
    seen_by: everyone                          # error[wrong-place]: seen only with that card
  pair:
    type: truth
    one_per: [player, card]                    # error[unknown-name]: card
steps:
  game: |
    set debt[1] to 3                           # error[wrong-type]: takes two keys
    top(deck) ⇒ row[1]                         # error[wrong-type]: zone
    top(deck) ⇒ row[1][rde]                    # error[unknown-name]: did you mean "red"
    top(deck) ⇒ row[1][red][2]                 # error[wrong-type]: takes nothing in [ ]
