name: Whenever rules that set each other off
players: 1
state:
  turn: number
  rounds: number
whenever:
  first:
    when: turn = 1
    do: set turn to 2
  second:
    when: turn = 2
    do: set turn to 3
  third:
    when: turn = 3
    do: |
      add 1 to rounds
      set turn to if rounds < 3 then 1 else 0
steps:
  game: set turn to 1
examples:
  a test that goes false and true again among them is noticed:
    expect: rounds = 3 and turn = 0
