name: Wrong names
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
terms:
  pone(seat): left_of(seat)
  ping: pong
  pong: ping                                   # error[recursion]: uses itself
  outside: hand[player]                        # error[unknown-name]: player
actions:
  play: {pick: {card: "hand[player]"}}
steps:
  game: |
    shuffle dekc                               # error[unknown-name]: did you mean "deck"
    set lit to high.suit = rde                 # error[unknown-name]: red
    set n to high.rnak                         # error[unknown-name]: rank
    set n to cuont(deck)                       # error[unknown-name]: count
    set phase to playnig                       # error[unknown-name]: playing
    set high to R5                             # error[unknown-name]: R5
    set lit to high.rank = 5                   # error[unknown-name]: not one of 1, 2, 3, 4
    1 chooses paly                             # error[unknown-name]: play
    set lit to 1 can paly                      # error[unknown-name]: play
    play                                       # error[unknown-name]: it is an action
    leave gaem                                 # error[unknown-name]: game
    set who to pone(1, 2)                      # error[wrong-count]: pone
    set n to count(deck, pile)                 # error[wrong-count]: count
    set who to partner_of(1)                   # error[wrong-place]: no teams
    set n to chips[4]                          # error[bad-value]: there is no player 4
    let n be 1                                 # error[duplicate-name]: would hide
    for lit in 1 to 2: shuffle deck            # error[duplicate-name]: would hide
    if lit:
      let inner be 1
      let inner be 2                           # error[duplicate-name]: has a value already
    set n to inner                             # error[unknown-name]: inner
    set n to ping + count(outside)
    again
  again: again                                 # error[recursion]: uses itself
