name: Whist
about: "Two partnerships take tricks, and the dealer's last card makes trumps."
players: 4
teams: 2
uses: [standard-deck, match, seat-panel, tricks]

rulebook:   # the kits bring the other topics, and "before" puts this one among theirs
  trumps before tricks: "The dealer shows the last card dealt, and its suit is trumps. Aces are high."
  scoring: "Partners sit opposite. Both score 1 for each trick beyond {book} that they take together."

options: {target: 5}
terms:
  hand_size: 13
  book: 6
  side_tricks(seat): tricks_won[seat] + tricks_won[partner_of(seat)]
  hand_score(seat): max(0, side_tricks(seat) - book)
  seat_note(seat): '"tricks {tricks_won[seat]:2}"'
steps:   # these lines are added to a step of the kit called tricks
  after deal_hands: |
    show top(hand[dealer])
    set trumps to top(hand[dealer]).suit
    say "{dealer} shows the {top(hand[dealer])}, so {trumps} are trumps."

estimate: score[seat] + side_tricks(seat)

examples:
  the dealer's last card makes trumps, and only that card is shown:
    stack:
      - 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD
        2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H
    expect: [trumps = hearts, 2H.owner = 4]
    seen: {1: 2H}
    hidden: {1: 6H 5C}
    actor: 1
  a player must follow suit:
    during: play_trick
    given: {trumps: spades, "hand[1]": KH, "hand[2]": 2H AS}
    after: [play KH]
    legal: [play 2H]
  the lowest trump beats the ace that was led:
    during: play_trick
    given: {trumps: spades, "hand[1]": AH, "hand[2]": KH, "hand[3]": 2S, "hand[4]": AD}
    after: [play AH, play KH, play 2S, play AD]
    expect: [leader = 3, "tricks_won[3] = 1"]
  a card of another suit takes nothing:
    during: play_trick
    given: {trumps: spades, "hand[1]": 2H, "hand[2]": AC, "hand[3]": AD, "hand[4]": 3H}
    after: [play 2H, play AC, play AD, play 3H]
    expect: leader = 4
  eight tricks score 2 for both partners:
    during: score_hand
    given: {"tricks_won[1]": 5, "tricks_won[2]": 4, "tricks_won[3]": 3, "tricks_won[4]": 1}
    scores: [2, 0, 2, 0]
