name: Lines before and after a step, and groups of actions
players: 2
state:
  trail: list of number
  awake: {type: truth, start: true}
actions:
  walk:
    group: outing
    requires: {awake: {rule: awake, say: "Wake first."}}
  ride:
    group: [outing, pastime]
    requires: {far: {rule: player = 2, say: "It is too near."}}
  read: {do: set awake to false}
  doze:
    group: read
    requires: {idle: {rule: player can read, say: "Read first."}}
depths: {dive: 3}
steps:
  game: |
    visit(3)
    for seat in players: seat chooses outing or read
    last(players) chooses pastime
  visit(n): |
    add n to trail
    if n = 2: leave visit
    if n = 3: hurry
    if n = 4: end "Done." won by nobody
    add 0 to trail
  hurry: leave visit
  before visit: |
    add -n to trail
    if n = 5: leave visit
  after visit(n): |
    add 10 * n to trail
    if n = 6: leave visit
  after visit 2: add 99 to trail
  dive(n): "if n < 3: dive(n + 1)"
  before dive: add n to trail
  after dive: add -n to trail
examples:
  a step that uses itself has its lines each time: {during: dive(1), expect: "trail = (1, 2, 3, -3, -2, -1)"}
  a group may be optional: {during: last(players) may pastime, legal: [ride, pass]}
  lines run in order, with the parameters of the step: {during: visit(1), expect: "trail = (-1, 1, 0, 10, 99)"}
  those after run when the step is left: {during: visit(2), expect: "trail = (-2, 2, 20, 99)"}
  and when it is left from afar: {during: visit(3), expect: "trail = (-3, 3, 30, 99)"}
  but not when the game has ended: {during: visit(4), expect: "trail = (-4, 4)"}
  lines before it can skip the step: {during: visit(5), expect: "trail = (-5, 50, 99)"}
  lines after it can skip the others: {during: visit(6), expect: "trail = (-6, 6, 0, 60)"}
  a choice offers whole groups: {legal: [walk, read, doze]}
  each action keeps its own rules: {after: [walk], legal: [walk, ride, read, doze]}
  an action may be in two groups: {after: [walk, walk], legal: [ride]}
  a seat can take a group if it can take any of it:
    given: {awake: false}
    expect: [first(players) cannot outing, last(players) can outing]
