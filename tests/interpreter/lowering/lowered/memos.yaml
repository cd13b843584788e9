# What depends only on a seat or two is remembered, and what may be none is tested where it is used.
name: Memos
players: 3
state: {n: number, lead: player, caller: player or none}
steps:
  game: |
    set n to left_of(lead, 2) * 10 + right_of(lead)
    add caller + 1 to n

# It lowers to:
# start at block 1
# block 1():
#   signal = @game()
#   state[RETURNED] = 0
#   return state[local 0]
# game():
#   signal#2 = @game#2()
#   state[RESULT] = list('The game is over.', sorted(distinct(highest_scorers(state[score[1], 3 slots]))))
#   return 1
#   return 0
# game#2():
#   reach 0
#   state[n] = (memo(state[lead]): within_limit(add(multiply(left_of(state[lead], 2), 10), right_of(state[lead], 1))))
#   state[n] = within_limit(add(state[n], add(state[caller]!, 1)))
#   return 0
