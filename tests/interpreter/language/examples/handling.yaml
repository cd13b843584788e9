name: Handling cards
players: 3
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: nobody}
  open: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  no_card: card or none
  dealer: {type: player, start: 2}
  one: {type: number, start: 1}
  origin: player or none
  was_up: truth
steps:
  game: say "Nothing happens."
  moves: |
    R2 ⇒ pile
    (B1, R1) => pile
    top(deck) ⇒ open, top(deck) ⇒ open
    R4 ⇒ open at the bottom
    top(deck, 2) ⇒ open at the bottom
  whole_zones: |
    top(deck, 3) ⇒ pile
    pile ⇒ open
    open ⇒ open
    R1 ⇒ deck
    top(deck) ⇒ deck
  nothing_moves: |
    no_card ⇒ pile
    top(open) ⇒ pile
    open ⇒ pile
    (no_card, R1, R1) ⇒ open
    card in deck where card.rank > 9 ⇒ pile
  filtered: card in deck where card.rank = one ⇒ hand[dealer]
  gather: all cards ⇒ pile
  gather_hands: cards_in(hand) ⇒ pile
  deal_each: deal 2 from deck to hand
  deal_all: deal deck to hand
  deal_one: deal 2 from deck to pile, face up
  deal_none: deal one - 1 from open to hand
  deal_packets: deal deck to hand, 2 at a time, starting with dealer
  deal_uneven: deal 3 from deck to (pile, open), 2 at a time
  deal_some: deal one from deck to (hand[seat] for seat in players where seat != dealer)
  deal_to_itself: deal 2 from deck to (deck, pile)
  mix: shuffle deck
  mix_twice: |
    shuffle open
    shuffle deck with reversals
  order: |
    sort card in deck by -card.rank
    top(deck, 2) ⇒ pile
    turn pile over
    turn open over
  exchange: |
    swap R1 with B4
    swap R2 with R4
    swap R3 with R3
  peek_and_exchange: |
    show R1 to 3
    swap R1 with R2
  trace_origin: |
    top(hand[2]) ⇒ open
    open ⇒ pile
    set origin to R1.played_from
    R2 ⇒ hand[3]
    R3 ⇒ open
  turn_up: |
    top(deck) ⇒ pile face up
    set was_up to B4.face_up
    top(deck) ⇒ pile face up
    B3 ⇒ hand[1]
    set R1.reversed to true
    R1 ⇒ open
examples:
  moves keep their order, and are done one after the other:
    during: moves
    expect: pile = (R2, B1, R1) and open = (R3, B2, R4, B4, B3) and deck is empty
  whole zones, and moves within a zone:
    during: whole_zones
    expect: open = (B2, B3, B4) and pile is empty and deck = (R2, R3, R4, B1, R1) and B2.zone = open
  moving none does nothing:
    during: nothing_moves
    expect: pile is empty and open = (R1,) and count(deck) = 7
  a filter moves:
    during: filtered
    expect: hand[2] = (R1, B1) and R1.owner = 2 and R2.owner = none
  all cards:
    during: gather
    given: {"hand[1]": B1, pile: R3}
    expect: count(pile) = 8 and B1.zone = pile and hand[1] is empty
  several zones:
    during: gather_hands
    given: {"hand[1]": B1 R1, "hand[3]": R3}
    expect: pile = (B1, R1, R3)
  deal singly:
    during: deal_each
    expect: hand[1] = (B4, B1) and hand[2] = (B3, R4) and hand[3] = (B2, R3) and deck = (R1, R2)
  deal all:
    during: deal_all
    expect: hand[1] = (B4, B1, R2) and hand[2] = (B3, R4, R1) and hand[3] = (B2, R3)
  deal to one zone, face up:
    during: deal_one
    expect: pile = (B4, B3) and B4.face_up and not B2.face_up
    seen: {1: B4 B3}
  deal no cards:
    during: deal_none
    expect: cards_in(hand) is empty
  deal in packets from a seat:
    during: deal_packets
    expect: hand[2] = (B4, B3, R2, R1) and hand[3] = (B2, B1) and hand[1] = (R4, R3)
  the last packet is smaller:
    during: deal_uneven
    expect: pile = (B4, B3, R4) and open = (B2, B1, R3)
  deal to some:
    during: deal_some
    expect: hand[1] = (B4,) and hand[2] is empty and hand[3] = (B3,)
  deal to the zone that is dealt from:
    during: deal_to_itself
    expect: deck = (R1, R2, R3, R4, B4, B2) and pile = (B3, B1)
  a stacked shuffle:
    during: mix
    stack: [R2 B1]
    expect: top(deck, 2) = (B1, R2) and count(deck) = 8 and not any(card.reversed for card in deck)
  an empty shuffle counts, and a stack may reverse:
    during: mix_twice
    stack: ["", "R2:reversed B1"]
    expect: top(deck) = R2 and R2.reversed and not B1.reversed
  sort keeps the order of equals, and turn reverses:
    during: order
    expect: deck = (R4, B4, R3, B3, R2, B2) and pile = (B1, R1)
  each swapped card lies as the other lay:
    during: exchange
    given: {pile: "R1:up:reversed"}
    expect:
      - pile = (B4,) and deck = (R4, R3, R2, B1, B2, B3, R1) and R1.zone = deck
      - B4.reversed and B4.face_up and not R1.reversed and not R1.face_up
  a private look does not pass to the card that is swapped in:
    during: peek_and_exchange
    given: {"hand[1]": R1, "hand[2]": R2}
    hidden: {3: R1 R2}
    expect: R1.played_from = 1 and R2.played_from = 2
  played_from is the player whose zone it last left:
    during: trace_origin
    given: {"hand[2]": R1, "hand[1]": R2}
    expect: origin = 2 and R2.played_from = 1 and R3.played_from = none
  a card is face up until it moves, and reversed for good:
    during: turn_up
    expect: was_up and not B3.face_up and R1.reversed and R1.face_up
    hidden: {2: B3}
