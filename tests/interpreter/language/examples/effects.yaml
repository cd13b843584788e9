name: Effects
players: 2
tables:
  kinds: |
    name       count  amount  sort
    Bakery     2      2       stall
    Toll Gate  1      1       stall
    Crier      2      2       visitor
    Pebble     1      -       junk
  sorts: |
    sort     worth
    stall    3
    visitor  2
    junk     0
cards:
  town: {each: kinds, copies: count}
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  pile: {seen_by: everyone}
state:
  log: list of number
moments:
  works(seat): steps
  discount: number
  bonus(times): {type: number, default: times}
  favourite: card
  tidied: {type: steps, default: add 9 to log}
effects:
  Bakery:
    works: add card.amount to score[seat]
    bonus: times * 10
  Toll Gate:
    discount: card.amount
    favourite: Pebble
  Crier:
    works: |
      seat may cry(card.amount)
      add card.amount to log
  junk:
    tidied: card ⇒ pile
depths:
  works: 3
actions:
  cry(times):
    pick:
      card: hand[player]
    do: |
      card ⇒ pile
      repeat times: do card.works(player)
steps:
  game: |
    shuffle deck
    deal deck to hand
    for seat in players:
      do top(hand[seat]).works(seat)
      for card in hand[seat]:
        add card.discount + card.bonus(2) to score[seat]
        if card.favourite = none: do card.tidied
examples:
  each copy has the effect of its kind:
    during: |
      do Bakery.works(1)
      do Bakery_2.works(2)
      do Pebble.works(2)
    scores: [2, 2]
  a card with no value of its own has the default:
    during: reset log
    expect:
      - Toll_Gate.discount = 1 and Pebble.discount = 0
      - Bakery.bonus(2) = 20 and Crier.bonus(2) = 2
      - Toll_Gate.favourite = Pebble and Pebble.favourite = none
      - Bakery.works != none and Pebble.works = none
  a key of any table stands for its cards:
    during: |
      do Pebble.tidied
      do Bakery.tidied
    expect: [Pebble in pile, "log = (9,)"]
  an effect may play another twice:
    during: do Crier.works(1)
    given: {"hand[1]": Bakery Bakery_2 Crier_2}
    after: [cry Crier_2, cry Bakery, cry Bakery_2]
    scores: [8, 0]
    expect: "log = (2, 2, 2)"
    legal: []
