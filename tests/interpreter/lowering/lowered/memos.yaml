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
#   state[11] = 0
#   return state[24]
# game():
#   signal#2 = @game#2()
#   state[10] = list('The game is over.', sorted(distinct(highest_scorers(state[21, 3 slots]))))
#   return 1
#   return 0
# game#2():
#   reach 0
#   state[18] = (memo(state[19]): within_limit(add(multiply(left_of(state[19], 2), 10), right_of(state[19], 1))))
#   state[18] = within_limit(add(state[18], add(state[20]!, 1)))
#   return 0
