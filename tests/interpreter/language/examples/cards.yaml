name: Decks
players: 1
uses: standard-deck
options:
  boost: {default: 1}
tables:
  extras: |
    extra  many  worth
    Joker  2     50
    Blank  1     0
    Lost   0     0
  tones: |
    tone
    hi
    lo
  steps_up: |
    step  value
    1     5
    2     6
cards:
  standard:
    only: {rank: [K, A], colour: [red]}
    without: [KD]
    value: card.ace_high + boost
  odd_ones: {each: extras, copies: many, value: card.worth, start_in: side}
  notes: {each: [tones, steps_up], copies: 2, only: {step: [1]}, start_in: side}
zones:
  deck: {seen_by: nobody}
  side: {seen_by: everyone}
steps:
  game: say "Nothing happens."
examples:
  part of a shared deck, in declaration order:
    expect: deck = (AD, KH, AH)
  copies and default ids:
    expect:
      - side = (Joker, Joker_2, Blank, hi1, hi1_2, lo1, lo1_2)
      - Joker_2.extra = Joker.extra and Joker_2 != Joker
  values:
    options: {boost: 10}
    expect: AD.value = 24 and sum(deck) = 71 and Joker_2.value = 50 and lo1.value = 5
  a column that a card lacks is none:
    expect: Joker.suit = none and AH.tone = none and count(card in all cards where card.suit = hearts) = 2
