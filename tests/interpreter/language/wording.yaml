name: What players read
players: 2
uses: little-deck.yaml
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner, shown_in_order: [rank, suit]}
state:
  n: {type: number, start: 7}
terms:
  verdict(k): if k > 5 then "{k} is many" else "few"
actions:
  play:
    pick: {card: "hand[player]"}
    requires:
      no_fours: {rule: card.rank < 4, say: "The {card} is too high. Play {allowed}."}
    if_able:
      reds: {rule: card.suit = red, say: "Play red: {allowed}."}
    may_always:
      ones: {rule: card.rank = 1, say: "Or a one: {allowed}."}
    say: "{player} plays the {card}."
    do: card ⇒ pile
  stash:
    pick: {card: "hand[player]"}
    say: "{player} stashes the {card}, which is {card.suit}."
    do: card ⇒ deck
  boast:
    pick: {card: "hand[player]"}
    seen_by: everyone
  overflow:
    do: add 1 to n
steps:
  game: |
    (B4, B2, R3, B1, R2) ⇒ hand[1]
    R1 ⇒ pile
    say "{R1}; {hand[1]}; {top(hand[1])}; {left_of(1)}"
    say "{n:3}|{n:>3}|{n:^3}|{{n}}|{n / 2}|{n / 3}|{1 to 3}|{verdict(n)}"
    say "Only for you." to 2
    1 chooses play or stash or boast or overflow
    end "{count(pile)} on the pile." won by nobody
invariants:
  small: n < 8
display:
  table: |
    Pile: {pile}    Top: {top(pile)}
  seats:
    for: seat in players
    when: seat = viewer or hand[seat] is not empty
    text: "{seat:8}{hand[seat]}"
  sums: "{first(hand[1]).rank + 1}"
