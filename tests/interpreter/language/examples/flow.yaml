name: Steps that ask nothing
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
state:
  n: number
  log: list of number
steps:
  game: |
    set score[2] to 1   # a comment
    set score[3] to 1
  branch(k): |
    if k = 1: add 10 to log
    else if k = 2:
      add 20 to log
    else: add 30 to log
  branches: |
    for k in 1 to 3: branch(k)
    if false: add 1 to log
    else if n = 0: add 2 to log
  loops: |
    repeat 2: add 1 to log
    repeat n: add 9 to log
    repeat -1: add 9 to log
    while n < 2: add 1 to n
    repeat until n = 2: add 9 to log
    repeat n:
      add 1 to n
      add 2 to log
    repeat:
      add 1 to n
      if n = 6: leave loop
    for k in 1 to unlimited:
      if k = 3: leave loop
      add 10 * k to log
  as_it_was: |
    for card in deck: card ⇒ pile
    for card in pile where count(deck) < 3: card ⇒ deck
  innermost: |
    for a in 1 to 2:
      for b in 1 to 5:
        if b = 3: leave loop
        add 10 * a + b to log
  outer: |
    middle
    add 3 to log
  middle: |
    for k in 1 to 3: inner(k)
    add 9 to log
  inner(k): |
    if k = 1: leave inner
    add k to log
    leave middle
  long_line: |
    set n to 1 +
        2 +
        3
    add n to log
  finish(k): |
    set score[1] to -1
    set score[3] to 4
    if k = 1: end "One." won by 2
    if k = 2: end "Some." won by (3, 1, 3)
    if k = 3: end "High." won by highest score
    if k = 4: end "Low." won by lowest score
    if k = 5: end "Those." won by seat in players where score[seat] < 1
    if k = 7: end "A list may hold none." won by (1, first(players - players))
    end "None." won by nobody
  from_afar: |
    repeat: finish(1)
    add 9 to log
  deep: |
    for k0 in 1 to 1 + n * 0:
     for k1 in 1 to 1 + n * 0:
      for k2 in 1 to 1 + n * 0:
       for k3 in 1 to 1 + n * 0:
        for k4 in 1 to 1 + n * 0:
         for k5 in 1 to 1 + n * 0:
          for k6 in 1 to 1 + n * 0:
           for k7 in 1 to 1 + n * 0:
            for k8 in 1 to 1 + n * 0:
             for k9 in 1 to 1 + n * 0:
              for k10 in 1 to 1 + n * 0:
               for k11 in 1 to 1 + n * 0:
                for k12 in 1 to 1 + n * 0:
                 for k13 in 1 to 1 + n * 0:
                  for k14 in 1 to 1 + n * 0:
                   for k15 in 1 to 1 + n * 0:
                    for k16 in 1 to 1 + n * 0:
                     for k17 in 1 to 1 + n * 0:
                      for k18 in 1 to 1 + n * 0:
                       for k19 in 1 to 1 + n * 0:
                        for k20 in 1 to 1 + n * 0:
                         for k21 in 1 to 1 + n * 0:
                          for k22 in 1 to 1 + n * 0:
                           for k23 in 1 to 1 + n * 0:
                            add k0 + k23 to log
                            leave loop
    add 3 to log
examples:
  with no end, the highest score wins:
    over: true
    winners: [2, 3]
  if and else:
    during: branches
    expect: log = (10, 20, 30, 2)
  loops test before each round:
    during: loops
    expect: log = (1, 1, 2, 2, 10, 20) and n = 6
  for takes the list as it was, and tests as it goes:
    during: as_it_was
    expect: deck = (R1, R2, R3) and count(pile) = 5
  leave loop leaves the innermost:
    during: innermost
    expect: log = (11, 12, 21, 22)
  leave a step, and one further out:
    during: outer
    expect: log = (2, 3)
  a long line goes on:
    during: long_line
    expect: log = (6,)
  more loops than Python would nest:
    during: deep
    expect: log = (2, 3)
  one winner: {during: finish(1), winners: [2], scores: [-1, 0, 4], over: true}
  a list of winners: {during: finish(2), winners: [1, 3]}
  the highest score: {during: finish(3), winners: [3]}
  the lowest score: {during: finish(4), winners: [1]}
  a filter of winners: {during: finish(5), winners: [1, 2]}
  no winner: {during: finish(6), winners: [], over: true}
  none wins nothing: {during: finish(7), winners: [1]}
  an end from anywhere: {during: from_afar, over: true, expect: log is empty}
