name: Wrong insertions and groups
players: 2
actions:
  walk: {group: outing}
  ride: {group: far-off}                       # error[bad-value]: cannot be a name
steps:
  game: |
    visit(1)
    first(players) chooses outnig              # error[unknown-name]: did you mean "outing"
  visit(n): let inner be n
  after vist: say "Hello."                     # error[unknown-name]: did you mean "visit"
  before visit(a, b): say "Hello."             # error[wrong-count]: takes (n)
  after visit: say "{inner}"                   # error[unknown-name]: inner
  after visit 2: visit(n)                      # error[recursion]: uses itself
