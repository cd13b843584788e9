name: Wrong types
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
steps:
  game: |
    if n: shuffle deck                         # error[wrong-type]: compare it
    if deck: shuffle deck                      # error[wrong-type]: is empty
    set n to deck                              # error[wrong-type]: count(...)
    set n to 0.5                               # error[wrong-type]: is a decimal
    set n to none                              # error[wrong-type]: is none
    set n to chips                             # error[wrong-type]: say which one
    set chips to 1                             # error[wrong-type]: one "chips" per player
    set high to deck                           # error[wrong-type]: top(...)
    set lit to high = 3                        # error[wrong-type]: can never equal
    set lit to log = none                      # error[wrong-type]: a list is never none
    set lit to phase < 2                       # error[wrong-type]: a number is needed
    set n to count(n)                          # error[wrong-type]: a list is needed
    set high to highest(deck)                  # error[wrong-type]: what to go by
    set log to (1, lit)                        # error[wrong-type]: beside
    n ⇒ pile                                   # error[wrong-type]: "n" is a number
    R1 ⇒ hand                                  # error[wrong-type]: say which one
    sort card in deck by card.suit             # error[wrong-type]: a number is needed
    say n                                      # error[wrong-type]: a sentence is needed
    players chooses pass                       # error[wrong-type]: one player chooses
actions:
  pass: {}
  odd: {pick: {numbers: 2 of (2 of log)}}      # error[wrong-type]: cannot pick
