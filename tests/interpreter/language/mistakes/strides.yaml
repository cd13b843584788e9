name: Wrong strides, swaps and measures
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
steps:
  game: |
    let a be 1 to 5 counting by 0              # error[bad-value]: gets nowhere
    let b be 1 to 5 counting by hearts         # error[wrong-type]: number
    let c be hearts or more of deck            # error[wrong-type]: number
    swap deck with top(deck)                   # error[wrong-type]: card
    say "{winners}"                            # error[unknown-name]: winners
measures:
  moving:
    for: card in deck                          # error[wrong-place]: a line for each
    value: card.pips
  many:
    for: n in 1 to 1000000000000               # error[limit]: at most 500
    value: n
  nameless:
    for: suits                                 # error[syntax]: a name and a list
    value: 1
