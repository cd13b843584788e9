name: Resources
players: 2
uses: ../little-deck.yaml
options:
  purse: {default: 5}
zones:
  deck: {seen_by: nobody}
  won: {one_per: player, seen_by: everyone}
state:
  coins: {type: number, one_per: player, start: 3, at_least: 0, at_most: purse, told: coin}
  plan: {type: number, one_per: player, seen_by: owner, told: spy}
  level: {type: number, at_least: 1}
  wind: {type: "one of north, south", told: true}
score: coins[seat] + sum(won[seat])
actions:
  earn:
    pick: {amount: -4 to 4}
    do: add amount to coins[player]
  win:
    do: top(deck) ⇒ won[player]
  scheme:
    do: |
      add 2 to plan[player]
      set wind to south
      reset coins
whenever:
  rich:
    when: max(score) >= 75
    do: end "Somebody is rich." won by highest score
steps:
  game: |
    repeat 3:
      for seat in players: seat chooses earn or win or scheme
examples:
  a change stops at a bound:
    after: [earn 4, earn -4]
    expect: ["coins[1] = 5", "coins[2] = 0", level = 1]
  an option can be a bound, also of the start:
    options: {purse: 2}
    expect: coins[1] = 2
  the score follows the position:
    after: [win, earn 1]
    scores: [43, 4]
  and can end the game:
    after: [win, earn 1, win, win, earn 2]
    over: true
    scores: [75, 24]
    winners: [1]
