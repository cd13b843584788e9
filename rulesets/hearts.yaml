name: Hearts
about: "Take no hearts and dodge the queen of spades, or else take them all."
players: 4
uses: standard-deck

rulebook:
  goal: >
    Each heart that you take costs 1, and the queen of spades 13. Keep your score low.
  deal: "For each hand, shuffle and deal {tricks} cards to everyone."
  passing: >
    {if passing = rotate then how_to_pass else "No cards are passed."}
  turn: "Play one card to the trick. A hand is {tricks} tricks, and is then scored."
  tricks: >
    The 2 of clubs leads. Follow suit if you can. The highest card of the suit led takes the trick,
    aces high, and leads next. {if safe_first_trick then no_points else "Points may fall at once."}
  hearts: >
    Lead no heart until a heart{if queen_breaks then ' or the queen of spades' else ''} has been
    played, unless you hold only hearts.
  moon: "Take all 26 points in a hand and you shoot the moon: each of the others gets them instead."
  end: "The lowest score wins {when_over}."

options:
  hands:
    about: "How many hands are played. With no limit, the game goes to the target."
    default: unlimited
    at_least: 1
    unlimited: true
  target: {about: "The score that ends the game.", default: 100, at_least: 1}
  passing: {about: "Whether cards are passed.", choices: [rotate, none], default: rotate}
  queen_breaks: {about: "Whether the queen of spades breaks hearts.", default: true}
  safe_first_trick: {about: "Whether points are kept off the first trick.", default: true}
  omnibus: {about: "Whether taking the jack of diamonds takes 10 off your score.", default: false}

tables:
  passes: |
    way     seats_on
    left    1
    right   -1
    across  2
    hold    0

cards:
  standard:
    value: if card.suit = hearts then 1 else if card = QS then 13 else 0

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner, shown_in_order: [suit, ace_high]}
  trick: {seen_by: everyone}
  won: {one_per: player, seen_by: everyone}

state:
  hand_number: number
  trick_number: number
  leader: player
  hearts_broken: truth

terms:
  tricks: count(all cards) / count(players)
  way: row(passes, (hand_number - 1) mod count(passes) + 1)
  receiver(seat): left_of(seat, way.seats_on)
  suit_led: first(trick).suit
  winning_card: highest(card in trick where card.suit = suit_led by card.ace_high)
  game_over: if hands = unlimited then max(score) >= target else hand_number = hands
  how_to_pass: >
    "Everyone then passes three before seeing what comes: to the left, next hand to the right, then
    across, and in the fourth hand not at all."
  no_points: '"Play no points to the first trick, unless you hold nothing else."'
  when_over: if hands = unlimited then "once anyone has {target}" else "after {hands:hand}"

actions:
  pass:
    about: "Pass three cards to another player."
    pick:
      cards: 3 of hand[player]
    say: "{player} passes {cards} to {receiver(player)}."
    do: cards ⇒ hand[receiver(player)]

  play:
    about: "Play a card to the trick."
    pick:
      card: hand[player]
    requires:
      opening_lead:
        about: "The 2 of clubs leads to the first trick."
        when: trick_number = 1 and trick is empty
        rule: card = 2C
        say: "The 2 of clubs leads to the first trick."
    if_able:   # in order: each narrows the choice, unless that would leave nothing
      follow_suit:
        when: trick is not empty
        rule: card.suit = suit_led
        say: "You must follow suit: {allowed}."
      no_early_points:
        when: safe_first_trick and trick_number = 1
        rule: card.value = 0
        say: "No points may be played to the first trick: {allowed}."
      no_early_hearts:
        when: trick is empty and not hearts_broken
        rule: card.suit != hearts
        say: "Until hearts are broken, you must lead another suit: {allowed}."
    say: "{player} plays the {card}."
    do: |
      card ⇒ trick
      if card.suit = hearts or (queen_breaks and card = QS): set hearts_broken to true

steps:
  game: |
    repeat until game_over: play_hand
    end "The last hand is over." won by lowest score

  play_hand: |
    add 1 to hand_number
    reset trick_number, hearts_broken
    all cards ⇒ deck
    shuffle deck
    deal deck to hand
    say "Hand {hand_number} is dealt."
    if passing = rotate and way != hold: players choose pass at once
    set leader to 2C.owner
    repeat tricks: play_trick
    score_hand

  play_trick: |
    add 1 to trick_number
    for seat in players starting with leader: seat chooses play
    set leader to winning_card.played_from
    say "{leader} takes the trick with the {winning_card}."
    trick ⇒ won[leader]

  score_hand: |
    for seat in players:
      let points be sum(won[seat])
      if points = 26:
        say "{seat} shoots the moon! Each of the others gets 26."
        for other in players - seat: add 26 to score[other]
      else:
        add points to score[seat]
        if points > 0: say "{seat} gets {points}."
    if omnibus:
      subtract 10 from score[JD.owner]
      say "{JD.owner} has the jack of diamonds, and takes off 10."

display:
  heading: |
    Hand {hand_number}. Hearts are {if hearts_broken then "broken" else "not broken"}.
    {"score":>14}  taken
  seats:
    for: seat in players
    text: "  {seat} {score[seat]:>5} {sum(won[seat]):>6}   {hand[seat]}"
  passing:
    when: trick_number = 0
    text: "Everyone passes three cards {way}."
  trick:
    when: trick is not empty
    text: "Trick {trick_number}, led by {leader}: {trick}"

estimate: -score[seat] - sum(won[seat])

invariants:
  one_card_each: count(trick) <= 4
  # With two players, a pass across would come back.
  nobody_passes_to_themselves: >
    count(players) >= 3 or passing = none or way = hold or all(receiver(seat) != seat for seat in players)

examples:
  the 2 of clubs leads when no cards were passed:
    options: {passing: none}
    stack: [AS KS 2C]
    actor: 3
    legal: [play 2C]
  the 2 of clubs leads from the hand that it was passed to:
    stack: [2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S]
    after: [pass 2C 3C 4C, pass 2D 3D 4D, pass 2H 3H 4H, pass 2S 3S 4S]
    actor: 2
    legal: [play 2C]
  nobody sees a pass before making their own:
    stack: [2C 2D 2H 2S 3C 3D 3H 3S 4C]
    after: [pass 2C 3C 4C]
    hidden: {2: 2C 3C 4C}
    refused: [pass 2C 2D 3D]
  the second hand passes to the right:
    during: play_hand
    given: {hand_number: 1}
    stack: [2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S]
    after: [pass 2C 3C 4C, pass 2D 3D 4D, pass 2H 3H 4H, pass 2S 3S 4S]
    actor: 4
  the fourth hand has no pass:
    during: play_hand
    given: {hand_number: 3}
    legal: [play 2C]
  no points go to the first trick:
    during: play_trick
    given: {"hand[1]": 2C, "hand[2]": QS AH 3D}
    after: [play 2C]
    legal: [play 3D]
  a hand of nothing but points breaks hearts on the first trick:
    during: play_trick
    given: {"hand[1]": 2C, "hand[2]": QS AH, "hand[3]": 3C}
    after: [play 2C, play AH]
    expect: hearts_broken
  no club or diamond breaks hearts:
    during: "repeat 2: play_trick"
    given: {trick_number: 1, "hand[1]": AS 2H 2S, "hand[2]": QC, "hand[3]": QD, "hand[4]": KS}
    after: [play AS, play QC, play QD, play KS]
    legal: [play 2S]
  the queen of spades breaks hearts:
    during: "repeat 2: play_trick"
    given: {trick_number: 1, "hand[1]": AS 2H 2S, "hand[2]": QS, "hand[3]": QD, "hand[4]": KS}
    after: [play AS, play QS, play QD, play KS]
    legal: [play 2H, play 2S]
  the queen must be led before an unbroken heart:
    during: play_trick
    given: {trick_number: 1, "hand[1]": 2H QS}
    legal: [play QS]
  a hand of all hearts may lead one:
    during: play_trick
    given: {trick_number: 1, "hand[1]": 2H 9H}
    legal: [play 2H, play 9H]
  the moon gives each other seat 26:
    during: score_hand
    given: {"won[2]": QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH}
    scores: [26, 0, 26, 26]
  the omnibus jack counts apart from the moon:
    options: {omnibus: true}
    during: score_hand
    given: {"won[2]": QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH, "won[3]": JD}
    scores: [26, 0, 16, 26]
  the game ends at 100, and the lowest scores share the win:
    given: {"score[1]": 100, "score[2]": 40, "score[3]": 40, "score[4]": 54}
    over: true
    winners: [2, 3]
