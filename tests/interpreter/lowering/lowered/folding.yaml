# Options, constant terms and constant names leave no trace, and nor does what they switch off.
name: Folding
players: 1
options: {bonus: {default: 3}, doubling: {default: false}}
state: {n: number}
terms:
  twice(x): x + x
steps:
  game: |
    let base be twice(bonus) + count(1 to 4)
    if doubling: set n to twice(n)
    add base to n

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
#   state[n] = within_limit(add(state[n], 10))
#   return 0
