name: Wrong dice
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
state:
  dice: list of number
  die: number
actions:
  one:
    pick: {face: dice}
    do: subtract face from dice  # warning[ambiguous]: rest(LIST, face)
  stop:
    do: leave loop  # error[wrong-place]: a step of its own
steps:
  game: |
    roll dice from 1 to 6, 5 times
    first(players) chooses one or stop
    roll die from 1 to 6, 2 times  # error[wrong-type]: a list of numbers
    roll loot from deck, 2 times  # error[wrong-type]: could come up twice
    roll 3 dice from 1 to 6  # error[syntax]: 1 to 6, 3 times
    roll dice from 1 to 6, 3  # error[syntax]: "times"
    shuffle deck, deck  # error[syntax]: for each zone
    end "Flooded." lost by everyone  # error[syntax]: won by nobody
