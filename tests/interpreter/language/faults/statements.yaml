name: Statements that fail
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
actions:
  play: {pick: {card: "hand[player]"}}
  count_up: {pick: {to: 1 to 100001}}         # error[limit]: 100,000 actions
steps:
  game: |
    1 chooses count_up or play
  too_few_cards: deal 5 from deck to hand      # error[failed-rule]: deck has only 8
  no_packet: deal deck to hand, n at a time    # error[failed-rule]: 0 at a time
  nowhere: R1 ⇒ place                          # error[failed-rule]: "place" is none
  swap_none: swap high with R1                 # error[failed-rule]: "high" is none
  nothing_legal: 1 chooses play                # error[no-legal-action]: seat 1 has no legal action
  nobody_chooses: who chooses play if able     # error[failed-rule]: "who" is none
  too_many: 1 chooses count_up
  not_under_way: leave game                    # error[failed-rule]: not under way
  for_ever: |
    repeat: set lit to true                    # error[limit]: a loop may never end
