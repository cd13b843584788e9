name: Names
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  discard: {seen_by: everyone}
  show: {seen_by: everyone}
state:
  turn: number
  deal: number
  face: number
  time: number
  end: truth
  order: number
  count: {type: number, start: 4}
  größe: {type: number, start: 2}
  class: number
  S: number
actions:
  discard:
    pick: {card: deck}
    do: card ⇒ discard
steps:
  game: |
    1 chooses discard
    discard
  discard: |
    discard ⇒ show
    show ⇒ discard
    add 1 to turn
    set deal to turn + 1
    set face to deal + größe
    set time to face
    set end to true
    set order to count
    set class to 1
    set S to class
    deal deal from deck to show
examples:
  a zone, an action and a step share a name, and keywords are names elsewhere:
    after: [discard R1]
    expect: discard = (R1,) and show = (B4, B3) and time = 4 and end and order = 4 and S = 1
