name: Moves at once, and early exits
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  shelf: {one_per: player, seen_by: everyone}
state:
  log: list of number
  watching: truth
moments:
  played(seat): steps
effects:
  R1:
    played: |
      for n in 1 to 3:
        if n = seat: leave played
        add n to log
      add 9 to log
whenever:
  empty_handed:
    when: watching and any(seat in players where hand[seat] is empty)
    do: add 7 to log
actions:
  try:
    pick: {n: 1 to 2}
    do: |
      if n = 1: leave try
      add n to log
  outer:
    do: leave outer
steps:
  game: |
    shuffle deck
    deal 1 from deck to hand
    set watching to true
    for seat in players:
      seat chooses try
      do top(hand[seat]).played(seat)
      for other in players at once: hand[other] ⇒ hand[left_of(other)]
    outer
  outer: |
    1 chooses outer
    add 5 to log
examples:
  every hand goes one seat on, and no whenever sees one empty:
    during: |
      set watching to true
      for seat in players at once: hand[seat] ⇒ hand[left_of(seat)]
    given: {"hand[1]": R1 R2, "hand[2]": R3, "hand[3]": B1}
    expect: ["hand[2] = (R1, R2)", "hand[3] = (R3,)", "hand[1] = (B1,)", log is empty]
    hidden: {3: R1 R2}
  a whenever sees how they end:
    during: |
      set watching to true
      for seat in players where seat != 3 at once: hand[seat] ⇒ hand[left_of(seat)]
    given: {"hand[1]": R1, "hand[2]": R3, "hand[3]": B1}
    expect: ["hand[3] = (B1, R3)", "log = (7,)"]
  several moves all go by how the cards lay:
    during: |
      for seat in players at once:
        top(hand[seat]) ⇒ shelf[seat]
        shelf[seat] ⇒ hand[right_of(seat)] at the bottom
    given: {"hand[1]": R1 R2, "shelf[2]": R3, "shelf[1]": B1}
    expect: ["hand[1] = (R3, R1)", "shelf[1] = (R2,)", "hand[3] = (B1,)"]
  an effect ends early, and its caller goes on:
    during: |
      do R1.played(2)
      add 4 to log
    expect: "log = (1, 4)"
  an action ends early, and the next seat is asked:
    during: "for seat in players: seat chooses try"
    after: [try 1, try 2, try 1]
    expect: "log = (2,)"
  a step of the same name comes first:
    during: outer
    after: [outer]
    expect: log is empty
