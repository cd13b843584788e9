name: Rolls
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  roll: {seen_by: everyone}
state:
  total: number
  wind: one of north, south
  cup: {type: number, one_per: player, seen_by: owner}
  drawn: card or none
actions:
  rob:
    pick: {victim: players - player}
    do: |
      roll loot from hand[victim]
      loot ⇒ hand[player]
steps:
  game: |
    shuffle deck
    deal 2 from deck to hand
    roll wind from (north, south)
    for seat in players:
      roll cup[seat] from 1 to 6
      roll luck from 10 to 99, seen by seat
      roll pair from 2 of (1, 2, 3)
      seat chooses rob
      add luck + sum(pair) to score[seat]
  again_on_six: |
    roll die from 1 to 6
    while die = 6:
      add die to total
      roll die from 1 to 6
    add die to total
examples:
  a name can be rolled again:
    during: again_on_six
    rolls: 6 6 2
    expect: total = 14
  any list can be rolled:
    stack: [R1 B2]
    rolls: [South, 5, 42, 1 3, B2]
    after: [rob 2]
    expect: [wind = south, "cup[1] = 5", "score[1] = 46", "B2 in hand[1]"]
    hidden: {3: B2}
  an empty pile gives no card:
    during: roll drawn from hand[1]
    given: {drawn: R1}
    expect: drawn = none
  a zone may still be called roll:
    during: |
      (R1, R2) ⇒ roll
      roll - R1 ⇒ hand[1]
      roll ⇒ hand[2]
    expect: ["R2 in hand[1]", "R1 in hand[2]"]
