name: Mistakes with effects, results and responses
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
state:
  n: number
terms:
  twice(k): k * 2
moments:
  played(seat): steps
  worth: number
  suit: number  # error[duplicate-name]: the cards have a "suit" already
  met(card): steps  # error[duplicate-name]: the card that has it
  heavy: nmber  # error[unknown-name]: did you mean "number"
effects:
  R1:
    played: do card.played(seat)  # error[recursion]: under "depths"
    worth: true  # error[wrong-type]: a number is needed
    plaid: reset n  # error[unknown-name]: did you mean "played"
  R2:
    worth: card.worth  # error[recursion]: uses itself
    played: give 1  # error[wrong-place]: only a step
  red:
    worth: 1  # error[duplicate-name]: for the same cards
  R9: {}  # error[unknown-name]: kind of card
depths:
  twice: 2  # error[recursion]: a term can never
  nothing: 2  # error[unknown-name]: step, action or moment
  half: 0  # error[bad-value]: from 1
  loop: 101  # error[limit]: at most 100
  deep: 3
  asking: 3
whenever:
  late:
    when: n = 1
    do: helper  # error[wrong-place]: cannot ask for a choice
actions:
  bid(most):
    pick:
      most: 1 to 3  # error[duplicate-name]: this action has
  name(player): {}  # error[duplicate-name]: every action has
  blank(card): {}
steps:
  game: |
    do R1.played(1)
    do R1.played  # error[wrong-count]: write card.played(seat)
    do R1.worth  # error[wrong-type]: moment of steps
    set n to R1.wrth(1)  # error[unknown-name]: did you mean "worth"
    1 chooses bid  # error[wrong-count]: write bid(most)
    1 chooses bid(2)
    1 chooses bid(deck)  # error[wrong-type]: a number is needed
    1 chooses bid(1) or bid(2)  # error[duplicate-name]: already
    1 may blank(none)  # error[wrong-type]: cannot be the first
    players may bid(1)  # error[wrong-type]: first seat of
    not 1 may bid(1)  # error[syntax]: does not stand alone
    set n to half(1) + 1  # error[unknown-name]: after "let NAME be"
    leave half  # error[wrong-place]: without its result
    around
    asking
    first n of players may bid(1)  # error[duplicate-name]: hide the variable
  half(k): |  # error[wrong-place]: can also end without one
    if k > 0: give k
  loop: |
    let again be loop  # error[wrong-type]: simplest
    give R1
  mixed: |
    if n = 0: give R1.zone
    give true  # error[wrong-type]: a zone is needed
  around: |
    deep
    back
  deep: back
  back: around  # error[recursion]: uses itself
  asking: |
    helper
    1 may bid(1)
  helper: asking
