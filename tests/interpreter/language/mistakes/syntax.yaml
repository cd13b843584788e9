name: Wrong syntax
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
    shuffle deck
    else: shuffle deck                         # error[syntax]: else
    set n to (1 + 2                            # error[syntax]: )
    set n to 1 +                               # error[syntax]:
    n = 1                                      # error[syntax]: set NAME to VALUE
    set lit to n == 1                          # error[syntax]: =
    set lit to 1 < n < 3                       # error[syntax]: <
    if lit shuffle deck                        # error[syntax]:
    say "{n"                                   # error[syntax]: {
    end "Done."                                # error[syntax]: won
    set n to 99999999999999999999              # error[limit]: 64 bits
