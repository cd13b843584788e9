name: Steps that ask
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  log: list of number
  total: number
actions:
  note:
    pick: {n: 1 to 3}
    do: add 10 * player + n to log
  play:
    pick: {card: "hand[player]"}
    do: |
      card ⇒ pile
      add 10 * actor + player to log
  look:
    do: |
      add 0 to log
      choose again
  consult:
    pick: {n: 1 to 2}
    do: |
      left_of(player) chooses note or look
      add 100 * player + n to log
      if n = 1: choose again
  quit:
    do: leave round
  resign:
    do: end "{player} resigns." won by players - player
  bid:
    pick: {n: 0 to 2}
    requires:
      unheard: {rule: total = 0, say: "A bid is known."}
    do: |
      add n to total
      add 10 * player + n to log
  delegate:
    do: left_of(player) chooses note
steps:
  game: |
    for seat in players: seat chooses note
  nested: |
    for a in 1 to 2:
      let kept be 100 * a
      for seat in players where seat != a:
        seat chooses note
        if last(log) mod 10 = 3: leave loop
      add kept to log
  waiting: |
    repeat until count(log) = 2: 1 chooses note
    repeat 2: 2 chooses note
    while count(log) < 5: 3 chooses note
  turn_of(seat, mark): |
    seat chooses note
    add mark to log
  twice: |
    turn_of(2, count(log))
    turn_of(3, count(log))
  proxy: 1 chooses play or look for 3
  optional: |
    for seat in players: seat chooses play if able
  free: |
    1 chooses note or look or consult
    2 chooses note or look
  rounds: |
    repeat 2:
      round
      add 7 to log
  round: |
    for seat in players: ask(seat)
    add 9 to log
  ask(seat): seat chooses note or quit or resign
  sealed: (3, 1, 2) choose bid at once
  sealed_some: players choose play if able at once
  sealed_mixed: |
    repeat 2: (1, 2) choose note or delegate at once
  sealed_nobody: (seat in players where seat > 3) choose bid at once
  changing: |
    for card in hand[1]:
      1 chooses play
examples:
  a loop stops for each decision:
    after: [note 3, note 1]
    actor: 3
    over: false
    expect: log = (13, 21)
  locals and loops outlive decisions:
    during: nested
    after: [note 3, note 1, note 2]
    expect: log = (23, 100, 11, 32, 200)
    actor: none
  every kind of loop can wait:
    during: waiting
    after: [note 1, note 1, note 2, note 2, note 3]
    expect: log = (11, 11, 22, 22, 33)
    actor: none
  a step returns to each of its callers:
    during: twice
    after: [note 1, note 1]
    expect: log = (21, 0, 31, 2)
  one seat chooses for another, also when asked again:
    during: proxy
    given: {"hand[1]": R1, "hand[3]": R3}
    after: [look]
    actor: 1
    legal: [play R3, look]
  actor and player then differ:
    during: proxy
    given: {"hand[3]": R3}
    after: [play R3]
    expect: log = (13,)
  if able passes over a seat, and a single choice is still asked:
    during: optional
    given: {"hand[2]": R2}
    actor: 2
    legal: [play R2]
  choose again uses up no turn:
    during: free
    after: [look, look, note 1, look]
    actor: 2
    expect: log = (0, 0, 11, 0)
  choose again comes back after others were asked:
    during: free
    after: [consult 1, look, note 3, consult 2, note 1]
    actor: 2
    legal: [note 1, note 2, note 3, look]
    expect: log = (0, 23, 101, 21, 102)
  an action leaves a step that is under way, each time:
    during: rounds
    after: [note 1, quit, quit]
    expect: log = (11, 7, 7)
    actor: none
  a step that was left can also run out:
    during: rounds
    after: [quit, note 1, note 1, note 1]
    expect: log = (7, 11, 21, 31, 9, 7)
  an action ends the game:
    during: rounds
    after: [note 1, resign]
    winners: [1, 3]
    expect: log = (11,)
  sealed choices are asked in seat order before any is done:
    during: sealed
    after: [bid 2, bid 1]
    actor: 3
    expect: total = 0 and log is empty
  and then all are done:
    during: sealed
    after: [bid 2, bid 1, bid 0]
    expect: total = 3 and log = (12, 21, 30)
  sealed, if able:
    during: sealed_some
    given: {"hand[1]": R1, "hand[3]": R3}
    after: [play R1, play R3]
    expect: pile = (R1, R3)
  a sealed action may ask further:
    during: sealed_mixed
    after: [delegate, note 2, note 3, note 1, note 1]
    expect: log = (23, 22, 11, 21)
  a sealed choice of nobody: {during: sealed_nobody, actor: none}
  a loop over a zone that its decisions change:
    during: changing
    given: {"hand[1]": R1 R2 R3}
    after: [play R3, play R1, play R2]
    actor: none
