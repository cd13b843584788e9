name: Rolls that fail
players: 2
state:
  n: number
steps:
  game: say "Nothing happens."
  no_sides: |
    roll die from 1 to n  # error[failed-rule]: nothing to roll
  too_many_sides: |
    roll die from 1 to unlimited  # error[limit]:
