name: Whenever
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
state:
  n: number
  echo: number
  stop: truth
  log: list of number
terms:
  crowded: count(pile) >= 3
actions:
  bump:
    do: |
      add 1 to score[player]
      add 5 to log
  halt:
    do: set stop to true
whenever:
  chained:
    when: echo = 2
    do: add 2 to log
  high:
    when: n >= 2
    do: |
      add 1 to log
      add 1 to echo
  sweep:
    when: crowded
    do: pile ⇒ deck at the bottom
  turned:
    when: R1.reversed
    do: add 8 to log
  shown:
    when: R2.face_up and R2 in deck
    do: add 6 to log
  stopped:
    when: stop
    do: leave bumping
  out:
    when: max(score) >= 2
    do: end "Out." won by highest score
steps:
  game: |
    bumping
    add 7 to log
  bumping: |
    repeat: 2 chooses bump or halt
  rising: |
    set n to 2
    add 0 to log
    set n to 3
    reset n
    add 2 to n
  stays: set n to 3
  cards: |
    repeat 7: top(deck) ⇒ pile
  dealt: deal 4 from deck to pile
  facts: |
    set R1.reversed to true
    show R2
examples:
  it runs straight after each turn from false to true, and may set off another:
    during: rising
    expect: log = (1, 0, 1, 2)
  what is true from the start has not turned:
    during: stays
    given: {n: 2}
    expect: log is empty
  it watches zones through a term, and can undo its own cause:
    during: cards
    expect: count(pile) = 1
  a deal is one statement:
    during: dealt
    expect: pile is empty
  it watches how cards lie:
    during: facts
    expect: log = (8, 6)
  it ends the game in the middle of an action:
    after: [bump, bump]
    winners: [2]
    expect: log = (5,)
  it leaves a step:
    after: [halt]
    expect: log = (7,)
