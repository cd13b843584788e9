name: Picks and legality
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  chips: {type: number, start: 2}
  lead: card or none
  call: number or suits or none
  said: one of quiet, high, low
actions:
  pass: {}
  pair:
    pick: {cards: "2 of hand[player]"}
    do: cards ⇒ pile
  some:
    pick: {cards: "0 to 1 of hand[player]"}
    do: cards ⇒ pile
  give:
    pick:
      card: hand[player]
      to: seat in players where seat != player
    do: card ⇒ hand[to]
  take:
    pick: {from: "(deck, pile)"}
    requires:
      stocked: {rule: from is not empty, say: "It is empty."}
    do: top(from) ⇒ hand[player]
  raid:
    pick: {zone: hand}
    do: zone ⇒ pile
  bet:
    pick:
      low: 1 to chips
      high: low to chips
    requires:
      solvent: {rule: chips > 0, say: "You have no chips."}
      not_both: {when: low = 2, rule: high > 2, say: "Not two twos."}
    do: subtract high from chips
  name:
    pick: {suit: suits}
    do: set call to suit
  guess:
    pick: {way: '("high", "low")'}
    do: set said to way
  declare:
    pick: {what: (1 to 2) + suits}
    do: set call to what
  repeats:
    pick: {card: "(lead, top(pile), top(pile), R1)"}
  play:
    pick: {card: "hand[player]"}
    requires:
      no_ones: {when: chips = 0, rule: card.rank != 1, say: "No ones."}
    if_able:
      follow: {when: lead != none, rule: card.suit = lead.suit, say: "Follow."}
      beat: {when: lead != none, rule: card.rank > lead.rank, say: "Beat it."}
    may_always:
      ones: {rule: card.rank = 1, say: "Ones are free."}
      twins: {when: lead != none and chips = 9, rule: card.rank = lead.rank, say: "So are twins."}
  split:
    pick:
      card: hand[player]
      times: 1 to 2
    if_able:
      reds_twice: {when: card.suit = red, rule: times = 2, say: "Red goes twice."}
    may_always:
      low: {when: card.rank = 1, rule: times = 1, say: "A one may go once."}
steps:
  game: 1 chooses play
  several: 1 chooses pair or some
  gift: 2 chooses give
  zones: 1 chooses take or raid
  betting: 1 chooses bet or pass
  words: 1 chooses name or guess or declare
  repeated: 1 chooses repeats
  splitting: 1 chooses split
examples:
  several cards, in any order, or none:
    during: several
    given: {"hand[1]": B1 R1}
    legal: [pair B1 R1, some none, some R1, some B1]
    refused: [pair R1, pair R1 R2, pair R1 R1]
  several cards come in declaration order:
    during: several
    given: {"hand[1]": B1 R1}
    after: [pair B1 R1]
    expect: pile = (R1, B1)
  a pick with one possibility may be left out:
    during: gift
    given: {"hand[2]": R1 R2}
    allowed: [give R1 to 1]
    refused: [give R1 to 2]
    actor: 2
  and is then filled in:
    during: gift
    given: {"hand[2]": R1 R2}
    after: [give R2]
    expect: hand[1] = (R2,)
  zones:
    during: zones
    legal: [take deck, "raid hand[1]", "raid hand[2]"]
  a pick uses the one before it:
    during: betting
    legal: [bet 1 high 1, bet 1 high 2, pass]
  a requirement with no pick turns the action off:
    during: betting
    given: {chips: 0}
    legal: [pass]
  tables, words, and numbers with words:
    during: words
    legal: [name red, name black, guess high, guess low, declare 1, declare 2, declare red, declare black]
  a word is kept: {during: words, after: [guess low], expect: said = low}
  a word among numbers is kept: {during: words, after: [declare black], expect: call = black}
  a number among words is kept: {during: words, after: [declare 2], expect: call = 2 and call + 1 = 3}
  repeats and none are no choices:
    during: repeated
    given: {pile: R2}
    legal: [repeats R1, repeats R2]
  a duty whose when is false is idle:
    given: {"hand[1]": R2 B3}
    legal: [play R2, play B3]
  duties narrow in order:
    given: {lead: R3, "hand[1]": R2 R4 B4}
    legal: [play R4]
  a duty that would leave nothing is skipped:
    given: {lead: R3, "hand[1]": R2 B4}
    legal: [play R2]
  and the next still holds:
    given: {lead: R3, "hand[1]": B2 B4}
    legal: [play B4]
  a permission is never forced:
    given: {lead: R3, chips: 9, "hand[1]": R4 B1 B2 B3}
    legal: [play R4, play B1, play B3]
  a permission does not outweigh a requirement:
    given: {lead: R3, chips: 0, "hand[1]": R4 B1 B3}
    legal: [play R4]
  duties choose among what the requirements leave:
    given: {lead: R3, chips: 0, "hand[1]": R1 B2}
    legal: [play B2]
  a when may use the picks:
    during: splitting
    given: {"hand[1]": R1 R2 B2}
    legal: [split R1 times 1, split R1 times 2, split R2 times 2, split B2 times 1, split B2 times 2]
  can and cannot:
    given: {"hand[1]": R1}
    expect: 1 can play and 2 cannot play and 1 cannot pair and (seat in players where seat can give) = (1,)
