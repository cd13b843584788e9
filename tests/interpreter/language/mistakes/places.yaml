name: Wrong places
players: 2 to 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
  column: {one_per: 1 to 2, seen_by: everyone}
state:
  n: number
  lit: truth
  high: card or none
  held: card
  who: player or none
  place: zone
  maybe: number or none
  log: list of number
  phase: one of bidding, playing
  call: number or suits or none
  chips: {type: number, one_per: player}
options:
  stake: {default: 1}
actions:
  pass: {}
  look: {do: choose again}
whenever:
  asking:
    when: lit
    do: 1 chooses pass                         # error[wrong-place]: choice
steps:
  game: |
    leave loop                                 # error[wrong-place]: no loop
    choose again                               # error[wrong-place]: belongs in an action
    players choose look at once                # error[wrong-place]: cannot be chosen at once
    set stake to 2                             # error[wrong-place]: cannot be changed
    set pile to deck                           # error[wrong-place]: cards move with
    for k in 1 to 2: set k to 3                # error[wrong-place]: cannot be changed
    reset deck                                 # error[wrong-place]: cannot be reset
    set lit to Suitable(pile) > 1              # error[wrong-place]: belongs in a compare
    sort card in deck where lit by card.rank   # error[wrong-place]: sorted whole
