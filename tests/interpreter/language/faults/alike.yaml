name: Telling alike copies apart
players: 1
tables:
  kinds: [{name: Crown, stock: 1}, {name: Penny, stock: 3}]
cards:
  money: {each: kinds, copies: stock, alike: true}
zones:
  deck: {seen_by: everyone}
  pile: {seen_by: everyone}
state:
  mark: {type: number, one_per: card}
actions:
  take:  # error[failed-rule]: pick the zone first
    pick: {card: deck + pile}
steps:
  game: say "Nothing happens."
  two_zones: |
    top(deck) ⇒ pile
    1 chooses take
  marked: |
    set mark[top(deck)] to 1  # error[failed-rule]: of its own
