name: Responses
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  pile: {seen_by: everyone}
state:
  chips: {type: number, one_per: player}
  log: list of number
depths:
  unopposed: 5
actions:
  veto(against):
    pick:
      card: card in hand[player] where card.suit = red
    requires:
      higher:
        rule: card.rank >= against
        say: "It takes a {against} or more."
    say: "{player} beats {against}."
    do: card ⇒ pile
  spend(most):
    pick:
      amount: 1 to min(most, chips[player])
    do: |
      subtract amount from chips[player]
      add most to log
  peek(card):
    requires:
      warm: {rule: card.suit = red, say: "The {card} is cold."}
    do: choose again
  take(some):
    pick:
      card: some
    do: card ⇒ hand[player]
steps:
  game: |
    shuffle deck
    deal 2 from deck to hand
    for seat in players:
      add 2 to chips[seat]
      if unopposed(seat) and seat may spend(2) or peek(top(deck)) or take(cards_in(pile)): add 1 to score[seat]
    players choose spend(1) if able at once
  unopposed(seat): |
    if first rival of (players starting after seat) - seat may veto(1):
      let stands be unopposed(rival)
      add seat to log
      give not stands
    give true
bots:
  keen:
    prefer:
      pass: 1
      spend: amount - most + 1
      peek: if card = none then -1 else 5
      take: count(some)
examples:
  a seat is asked though it holds nothing to play:
    during: 1 may veto(1)
    given: {"hand[1]": B1}
    legal: [pass]
  it is passed over where all can see that it has nothing:
    during: |
      1 may veto(1)
      2 may spend(3)
      3 may spend(3)
    given: {"chips[3]": 2}
    actor: 3
    legal: [spend 1, spend 2, pass]
  an argument narrows the choice:
    during: 1 chooses veto(2)
    given: {"hand[1]": R1 R2 R3}
    legal: [veto R2, veto R3]
    expect: [1 can veto(3), 1 cannot veto(4)]
  a pass is false and anything else true:
    during: |
      while 1 may spend(1): add 1 to score[1]
      if not 1 may spend(5): add 7 to log
    given: {"chips[1]": 5}
    after: [spend 1, spend 1, pass, pass]
    expect: ["score[1] = 2", "log = (1, 1, 7)"]
  the right of and is asked only if the left holds:
    during: |
      if chips[1] > 9 and 1 may spend(1): add 7 to log
      if chips[1] > 0 or 1 may spend(1): add 8 to log
    given: {"chips[1]": 5}
    legal: []
    expect: "log = (8,)"
  to choose again and then pass is to pass:
    during: "if 1 may peek(R1): add 1 to log"
    after: [peek, pass]
    expect: log is empty
  the first to act ends the asking:
    during: "if first seat of players where seat > 1 may spend(1): add seat to log"
    given: {"chips[1]": 1, "chips[2]": 1, "chips[3]": 1}
    after: [spend 1]
    legal: []
    expect: "log = (1, 2)"
  a veto can be vetoed:
    during: "if unopposed(1): add 1 to score[1]"
    given: {"hand[1]": R1, "hand[2]": B1, "hand[3]": R3}
    after: [pass, veto R3, veto R1, pass]
    scores: [1, 0, 0]
    expect: "log = (3, 1)"
  sealed choices are given the same arguments:
    during: players choose spend(2) if able at once
    given: {"chips[1]": 3, "chips[3]": 3}
    after: [spend 1, spend 2]
    expect: ["log = (2, 2)", "chips = (2, 0, 1)"]
