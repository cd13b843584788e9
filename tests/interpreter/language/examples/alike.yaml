name: Alike copies
players: 2
tables:
  kinds:
    rows: |
      name,count,worth
      Penny,17,1
      Gold Piece,3,5
      Crown,1,20
cards:
  money: {each: kinds, copies: count, alike: true}
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  spent: {seen_by: everyone}
state:
  latest: card or none
actions:
  spend:
    pick: {cards: "0 to 21 of hand[player]"}
    requires:
      thrift: {rule: sum(card.worth for card in cards) <= 22, say: "Spend at most 22."}
    say: "{player} spends {cards}."
    do: |
      cards ⇒ spent
      add sum(card.worth for card in cards) to score[player]
  recover:
    pick: {card: spent}
    requires:
      small: {rule: card != Gold_Piece, say: "Gold stays spent."}
    do: |
      set latest to card
      card ⇒ hand[player]
  compare:
    pick: {one: "hand[player]", other: "hand[player]"}
    requires:
      two: {rule: one != other, say: "Take two cards."}
steps:
  game: |
    shuffle deck
    deal 8 from deck to hand
    repeat 4:
      for seat in players: seat chooses spend or recover or compare
  reshuffle: |
    top(deck, 6) ⇒ spent
    shuffle spent
examples:
  there is one move for each multiset:
    during: 1 chooses spend
    given: {"hand[1]": Penny Gold_Piece Penny}
    legal: [spend none, spend Penny, spend Penny ×2, spend Gold_Piece, spend Gold Piece Penny, spend Penny x2 Gold_Piece]
    refused: [spend Penny ×3, spend Penny ×99]
  a rule names any of the copies by their id:
    during: 1 chooses recover
    given: {"hand[2]": Penny Gold_Piece, spent: Penny Penny Gold_Piece Crown}
    legal: [recover Penny, recover Crown]
    expect:
      - Penny in spent and Penny not in hand[1]
      - count(card in spent where card in (Penny, Crown)) = 3
      - latest != Penny
      - Gold_Piece.worth = 5
      - count(2 of spent) = 6
  two picks may be two copies:
    during: 1 chooses compare
    given: {"hand[1]": Penny Penny Crown}
    legal: [compare Penny other Penny, compare Penny other Crown, compare Crown other Penny]
  a stack takes the copies that are there:
    during: reshuffle
    stack: [Penny Crown Penny]
    expect: [top(spent) = Penny, "first(top(spent, 2)) = Crown", "first(top(spent, 3)) = Penny"]
