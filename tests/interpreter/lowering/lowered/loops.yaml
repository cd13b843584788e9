# What is the same in every round is worked out once, and each loop pays for its rounds.
name: Loops
players: 1
state: {n: number, log: list of number}
steps:
  game: |
    while n < 10: add count(x in log where x > sum(log)) to n

# It lowers to:
# start at block 1
# block 1():
#   signal = @game()
#   state[RETURNED] = 0
#   return state[local 0]
# game():
#   signal#2 = @game#2()
#   state[RESULT] = list('The game is over.', sorted(distinct(highest_scorers(state[score[1]]))))
#   return 1
#   return 0
# game#2():
#   reach 0
#   loop:
#     unless less(state[n], 10):
#       break
#     pay 8
#     state[n] = within_limit(add(state[n], count((let once = unset in [for x in charge(state[log], 2) where less((once: (pay 2: sum(charge(state[log], 1)))), x): x]))))
#   return 0
