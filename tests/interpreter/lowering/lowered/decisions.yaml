# A step that stops for a decision becomes blocks, and only the locals that outlive one get slots.
name: Decisions
players: 2
state: {n: number}
actions:
  take:
    pick: {amount: 1 to 2}
    requires:
      room: {rule: n + amount <= 3, say: "Too much."}
    do: add amount to n
steps:
  game: |
    let before be n
    1 chooses take
    if n - before = 2: end "Bold." won by 1

# It lowers to:
# start at block 5
# block 1():
#   reach 0
#   state[local 3] = state[n]
#   state[ACTOR] = 1
#   state[PLAYER] = 1
#   return -1
# block 2():
#   signal = state[RETURNED]
#   if signal:
#     state[RETURNED] = signal
#     return state[local 1]
#   state[RESULT] = list('The game is over.', sorted(distinct(highest_scorers(state[score[1], 2 slots]))))
#   state[RETURNED] = 1
#   return state[local 1]
# block 3():
#   state[local 2] = 2
#   return 1
# block 4():
#   signal#2 = state[RETURNED]
#   state[RETURNED] = 0
#   return state[local 0]
# block 5():
#   state[local 1] = 4
#   return 3
# decision 1: take offers take(given):
#   pick = given
#   state[times take] = offset(state[times take], 1)
#   tell acted(state[ACTOR], state[PLAYER], (pay 2: list(pick)), None)
#   signal#3 = @take#2(state[ACTOR], state[PLAYER], pick)
#   tell done()
#   if equal(subtract(state[n], state[local 3]), 2):
#     state[RESULT] = ('Bold.', (1,))
#     state[RETURNED] = 1
#     return state[local 2]
#   state[RETURNED] = 0
#   return state[local 2]
# take(actor, player):
#   candidates = (1, 2)
#   candidates = [for amount in candidates where at_most(add(state[n], amount), 3): amount]
#   return candidates
# take#2(actor#2, player#2, amount#2):
#   state[n] = within_limit(add(state[n], amount#2!))
#   return 0
