name: Several dice
players: 2
tables:
  loot: |
    name   type    gold  factor
    Ruby   gem     3     none
    Opal   gem     1     2
    Snake  hazard  none  none
    Pit    hazard  none  3
cards:
  cave: {each: loot}
zones:
  deck: {seen_by: nobody}
state:
  dice: list of number
  signs: list of one of claw, heart
  cup: {type: list of number, one_per: player, seen_by: owner}
  total: number
moments:
  drawn: steps
effects:
  hazard:
    drawn: add 100 to total
actions:
  reroll:
    pick:
      some: 0 to 3 of dice
    do: |
      roll fresh from 0 to 6, count(some) times
      set dice to rest(dice, some) + fresh
  keep:
    pick:
      kept: 1 to 3 of signs
      for: players
    do: add count(rest(signs, kept)) to score[for]
  toss(faces):
    pick:
      some: 2 of faces
steps:
  game: |
    for seat in players:
      roll cup[seat] from 1 to 6, 2 times
      throw(seat)
      show_signs(seat)
      mix(seat)
      add product(dice) + sum(rest(cup[seat], 6)) to score[seat]
    shuffle deck
    draw(top(deck))
  throw(seat): |
    roll dice from 0 to 6, 3 times
    seat chooses reroll
  show_signs(seat): |
    roll signs from (heart, claw), 3 times
    seat chooses keep
  mix(seat): |
    roll faces from (2, 10, heart, claw), 4 times
    seat chooses toss(faces)
  draw(card): |
    add card.gold to total
    do card.drawn
examples:
  equal dice make one choice, whatever their order:
    during: throw(1)
    rolls: [4, 0, 4]
    legal: [reroll none, reroll 0, reroll 4, reroll 0 4, reroll 4 4, reroll 0 4 4]
    allowed: [reroll 4 0, reroll 4 x2]
    refused: [reroll 0 0, reroll 5]
  one of two fours is rolled again:
    during: throw(1)
    rolls: [4, 2, 4, 6]
    after: [reroll 4]
    expect: dice = (2, 4, 6)
  no dice are rolled no times:
    during: throw(1)
    rolls: [4, 2, 4]
    after: [reroll none]
    expect: dice = (4, 2, 4)
  faces may be words:
    during: show_signs(1)
    rolls: [heart, claw, heart]
    refused: [keep claw claw for 2]
    allowed: [keep heart x2 for 1]
  words are typed in any order:
    during: show_signs(1)
    rolls: [heart, claw, heart]
    after: [keep heart claw for 2]
    scores: [0, 1]
  faces may be numbers and words:
    during: mix(1)
    rolls: [heart, 10, claw, 2]
    legal: [toss 2 10, toss 2 claw, toss heart 2, toss claw 10, toss 10 heart, toss heart claw]
  the rest, and the product:
    expect:
      - rest((1, 1, 2, 1), (1, 3, 1)) = (2, 1)
      - rest((1, 1), 1) = (1,)
      - product((2, 3, 0.5)) = 3
      - product(n for n in 1 to 0) = 1
      - product(card.factor for card in all cards where card.factor != none) = 6
  an empty cell adds nothing:
    during: |
      draw(Ruby)
      draw(Snake)
    expect: total = 103 and sum(card.gold for card in all cards) = 4
  an effect holds for all the cards of a type:
    during: |
      for card in all cards: do card.drawn
    expect: total = 200
