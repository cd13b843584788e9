name: Expressions that fail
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
  debt: {type: number, one_per: [player, 1 to 2]}
steps:
  game: say "Nothing happens."
  constant_zero: set n to 1 mod 0              # error[failed-rule]: divides by zero
  zero: set score[1] to 1 / n                  # error[failed-rule]: divides by zero
  column_of_none: set n to high.rank           # error[failed-rule]: "high" is none
  zone_of_none: set place to high.zone         # error[failed-rule]: "high" is none
  adding_to_none: add 1 to maybe               # error[failed-rule]: "maybe" is none
  ordering_none: set lit to maybe < 1          # error[failed-rule]: "maybe" is none
  keeping_none: set held to high               # error[failed-rule]: "high" is none
  keeping_a_list_of_none: set log to (1, maybe)  # error[failed-rule]: is none
  beside_none: set who to left_of(who)         # error[failed-rule]: "who" is none
  not_whole: set n to 1 / 2                    # error[failed-rule]: a whole number is needed
  no_such_seat: set n to chips[3]              # error[failed-rule]: there is no player 3
  seat_zero: set n to count(hand[n])           # error[failed-rule]: there is no player 0
  no_such_key: set n to count(column[n])       # error[failed-rule]: no entry
  not_among: set log to (1, 2) starting with n  # error[failed-rule]: does not hold
  word_as_number: |
    set call to red
    set n to call + 1                          # error[failed-rule]: a number is needed
  too_big: set n to unlimited + 1              # error[limit]: 64 bits
  product: set n to unlimited * (n + 2)        # error[limit]: 64 bits
  negated: set n to -(n - unlimited - 1)       # error[limit]: 64 bits
  absolute: |
    set n to -unlimited - 1
    set n to abs(n)                            # error[limit]: 64 bits
  long_list: set n to count(1 to unlimited)    # error[limit]: 1,200,000 steps
  many_subsets: set n to count(20 of (1 to 60))  # error[limit]: 1,200,000 steps
  long_kept_list: set log to 1 to 20000        # error[limit]: 10,000 items
  negative_power: set n to power(2, n - 1)     # error[failed-rule]: divide by its power
  great_power: set n to power(2, n + 63)       # error[limit]: 64 bits
  vast_power: set n to power(3, unlimited)     # error[limit]: 64 bits
  vast_constant_power: set score[1] to power(0.5, 999999999999)  # error[limit]: 64 bits
  first_key: set n to debt[n][1]               # error[failed-rule]: no player 0
  second_key: set debt[1][n] to 1              # error[failed-rule]: "n" is 0
