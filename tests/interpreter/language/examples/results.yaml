name: Results
players: 1
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  give: {seen_by: everyone}
state:
  n: number
  first: number
  may: number
  log: list of number
depths:
  fibonacci: 10
  ping: 4
  swapped: 3
  dig: 5
whenever:
  counted:
    when: n = 5
    do: set may to fibonacci(6)
actions:
  dig:
    do: |
      add 1 to n
      if n = 3: leave mine
      player may dig
      add n to log
  pass: {}
steps:
  game: |
    set n to fibonacci(5)
    ping(2)
    swapped(1, 2, 2)
    let card be drawn
    reset n
    mine
    1 chooses pass
  fibonacci(k): |
    if k < 2: give k
    let a be fibonacci(k - 1)
    let b be fibonacci(k - 2)
    give a + b
  ping(k): |
    for i in 1 to k: pong(k - 1)
    add k to log
  pong(k): ping(k)
  swapped(a, b, left): |
    if left > 0: swapped(b, a, left - 1)
    add a to log
  drawn: |
    if deck is empty: give none
    top(deck) ⇒ give
    give top(give)
  mine: 1 chooses dig
examples:
  each use of a step has values of its own:
    during: set n to fibonacci(10)
    expect: n = 55
  two steps may use each other, and a loop keeps its place:
    during: ping(2)
    expect: "log = (0, 1, 0, 1, 2)"
  arguments may change places:
    during: swapped(1, 2, 2)
    expect: "log = (1, 2, 1)"
  a whenever may use such a step:
    during: add fibonacci(5) to n
    expect: may = 8
  a step may give a card:
    during: |
      let card be drawn
      set n to card.rank
    expect: [n = 4, B4 in give]
  leaving a step from the depths frees them:
    during: |
      repeat 2:
        reset n
        mine
    after: [dig, dig, dig, dig, dig, dig]
    legal: []
    expect: log is empty
  where the game has a pass, one declines:
    during: mine
    after: [dig]
    legal: [dig, decline]
  the new keywords are still names:
    during: |
      set first to 2
      set may to first
      if first in first to 3 and first(deck) = R1: top(deck, may) ⇒ give
      give - B4 ⇒ deck
    expect: count(give) = 1
