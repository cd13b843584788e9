name: Lists that can only be empty
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
state:
  gathered: list of card
  total: number
  rounds: number
terms:
  wild: ()
  high(cards): card in cards where card.rank > 2 and card.suit = red
  best(cards): highest(card in cards by card.rank)
  widest(sets): highest(each in sets by count(each))
actions:
  claim:
    pick: {card: high(wild)}
    requires:
      warm: {rule: card.warm, say: "{card.name} is cold."}
    do: card ⇒ pile
steps:
  game: |
    gather(())
    for card in wild where card.rank + 1 > 2:
      add 1 to rounds
      card ⇒ pile
    1 chooses claim if able
  gather(start): |
    let held be high(start)
    let finest be best(start)
    for card in deck where card.rank = 4:
      add sum(each.rank for each in held) to total
      add card to held
      set finest to card
    set gathered to held + finest
examples:
  nothing is done for their items:
    expect:
      - rounds = 0 and pile is empty and not 1 can claim
      - high(wild) = () and count(high(wild)) = 0 and sum(card.rank * 2 for card in wild) = 0
      - not any(card in wild where card.warm) and all(card.warm for card in wild)
      - runs(card in wild by card.rank, 2) = () and groups(card in wild by card.suit) = ()
  their best is none:
    expect:
      - best(wild) = none and not best(wild) != none and best(wild) != R1
      - deck + best(wild) = deck and count((best(wild), R1)) = 2
  a missing list is empty:
    expect:
      - count(widest(wild)) = 0 and widest(wild) = () and widest(wild) < (1,)
  a name that starts from one holds what it is given later:
    expect:
      - gathered = (R4, B4, B4) and total = 4
