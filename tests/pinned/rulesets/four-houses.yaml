extends: yin-yang.yaml
name: The Game of the Four Houses
about: "Yin-Yang's first form: each player holds one whole house."

add:   # new names go here, so that a misspelt name elsewhere is an error and not an addition
  options:
    first_discard:
      about: "Who makes the free discard. Sackson was not sure."
      choices: [pone, dealer]
      default: pone
  terms:
    opener: if first_discard = "pone" then pone else dealer
  examples:
    the first discard is free, and the next must answer it:
      after: [discard FF]
      legal: [discard FA, discard CA]

rulebook:
  deal: "There is no deal: seats 1 to 4 take the whole of the houses {houses}."
  discards: >
    The {first_discard} discards any card face up, and the other three answer it in turn: with a card
    of its level if they can; or else one level away in its class; or else one level away in the
    other class; or else any card.

terms:
  apart(card): if turned = none then 0 else distance(card.level, turned.level)

steps:
  deal_cards: |
    for seat in players:
      (card in deck where card.house = row(houses, seat).house) ⇒ hand[seat]

  throw_off: |
    opener chooses discard
    set turned to top(discard)
    for seat in players starting with opener where seat != opener:
      seat chooses discard
