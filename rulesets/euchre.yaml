name: Euchre
about: "Two teams bid to name trumps, and the jacks of that colour beat every other card."
players: 4
teams: 2
uses: standard-deck

rulebook:
  goal: >
    Seats 1 and 3 play against seats 2 and 4. Make trumps, and take most of the tricks.
  cards: >
    There are 24 cards, from 9 up to ace in each suit. The highest trump is the jack of trumps, the
    right bower. Next comes the other jack of that colour, the left bower. It is a trump in every
    way, and no longer belongs to its printed suit. Then come the ace, king, queen, 10 and 9.
  deal: >
    Everyone gets five cards, and one more is turned up. Seat 4 deals first, and the deal passes to
    the left.
  turn: "A hand is the bidding, and then five tricks. To each trick, play one card in your turn."
  bidding: >
    From the dealer's left, each player may pass, or order up the turned card to make its suit
    trumps. The dealer then takes it and discards {what_goes} face down. If all pass, it is turned
    down, and each in turn may pass or call another suit. {if_all_pass}
  alone: >
    Whoever made trumps is the maker, and may go alone: the maker's partner then sits out the hand.
    {about_defence}
  tricks: >
    The first player to the dealer's left leads. Follow suit if you can. The highest trump takes the
    trick, or else the highest card of the suit led, and its player leads next.
  scoring: >
    The makers score 1 for three or four tricks. For all five, a march, they score 2, or 4 if the
    maker was alone. With fewer than three they are euchred, and the defenders score 2.
  end: "The team with the higher score wins {when_over}."

options:
  hands:
    about: "How many hands are dealt. With no limit, the game goes to the target."
    default: unlimited
    at_least: 1
    unlimited: true
  target:
    about: "The score that wins the game."
    default: 10
    at_least: 1
  stick_the_dealer:
    about: "Whether the dealer must call a suit when everyone else has passed twice."
    default: false
  lone_defender:
    about: "Whether a defender may go alone against a lone maker, for 4 points."
    default: false
  discard_upcard:
    about: "Whether the dealer may discard the very card that was ordered up."
    default: true

cards:
  standard:
    only: {rank: [9, T, J, Q, K, A]}

zones:
  deck: {seen_by: nobody}
  offer: {about: "The turned card, while it can be ordered up.", seen_by: everyone}
  hand: {one_per: player, seen_by: owner, shown_in_order: [suit, ace_high]}
  buried: {about: "The dealer's discard.", one_per: player, seen_by: owner}
  trick: {seen_by: everyone}
  gathered: {about: "The tricks that have been taken.", seen_by: nobody}

state:
  hand_number: number
  dealer: {type: player, start: 4}
  upcard: card or none
  trumps: suits or none
  maker: player or none
  sits_out: {type: truth, one_per: player}
  leader: player
  tricks_won: {type: number, one_per: team}

terms:
  is_bower(card): card.rank = J and card.colour = trumps.colour
  suit_of(card): if is_bower(card) then trumps else card.suit
  suit_led: suit_of(first(trick))
  power(card): >
    if is_bower(card) then (if card.suit = trumps then 300 else 200)
    else if card.suit = trumps then 100 + card.ace_high
    else if card.suit = suit_led then card.ace_high
    else 0
  winning_card: highest(card in trick by power(card))
  makers: team_of(maker)
  defenders: team_of(left_of(maker))
  is_alone(side): any(seat in members(side) where sits_out[seat])
  game_over: if hands = unlimited then max(score) >= target else hand_number = hands

  # For the rulebook and the table.
  when_over: if hands = unlimited then "once it has {target} points" else "after {hands:hand}"
  what_goes: if discard_upcard then "any card" else "another card"
  if_all_pass: >
    if stick_the_dealer then "The dealer may not pass this time."
    else "If all pass again, nobody scores and the deal moves on."
  about_defence: >
    if lone_defender then "A defender may then go alone too, and scores 4 for a euchre."
    else "The defenders always play together."
  role(seat): >
    if sits_out[seat] then "sits out" else if seat = maker then "maker" else ""
  bowers: sorted(card in all cards where is_bower(card) by -power(card))

actions:
  order_up:
    about: "Make the turned card's suit trumps. The dealer takes the card."
    say: "{player} orders up the {upcard}, so {upcard.suit} are trumps."
    do: |
      set maker to player
      set trumps to upcard.suit
      offer ⇒ hand[dealer]
      dealer chooses discard

  call:
    about: "Name trumps, after the turned card has been turned down."
    pick:
      suit: suits
    requires:
      another_suit:
        about: "The suit that was turned down cannot be called."
        rule: suit != upcard.suit
        say: "The {upcard} was turned down, so call another suit: {allowed}."
    say: "{player} calls {suit} as trumps."
    do: |
      set maker to player
      set trumps to suit

  pass:
    about: "Leave trumps to the next player."
    requires:
      dealer_is_stuck:
        when: stick_the_dealer and offer is empty
        rule: player != dealer
        say: "The dealer may not pass a second time, and must call a suit."
    say: "{player} passes."

  discard:
    about: "As dealer, put a card away face down."
    pick:
      card: hand[player]
    requires:
      keep_upcard:
        when: not discard_upcard
        rule: card != upcard
        say: "You must keep the card that was ordered up."
    say: "{player} discards a card."
    do: card ⇒ buried[player]

  go_alone:
    about: "Play this hand without your partner."
    say: "{player} goes alone, and {partner_of(player)} sits out."
    do: set sits_out[partner_of(player)] to true

  keep_partner:
    about: "Play this hand with your partner."
    say: "{player} plays with {partner_of(player)}."

  play:
    about: "Play a card to the trick."
    pick:
      card: hand[player]
    if_able:
      follow_suit:
        about: "Follow the suit that was led. The left bower counts as a trump."
        when: trick is not empty
        rule: suit_of(card) = suit_led
        say: "You must follow with {suit_led}: {allowed}."
    say: "{player} plays the {card}."
    do: card ⇒ trick

steps:
  game: |
    repeat:
      play_hand
      if game_over: end "The last hand is over." won by highest score
      set dealer to left_of(dealer)

  play_hand: |
    add 1 to hand_number
    reset trumps, maker, sits_out, tricks_won
    deal_cards
    bidding
    if maker = none:
      say "Nobody makes trumps, and the hand is thrown in."
      leave play_hand
    choose_partners
    set leader to left_of(dealer)
    repeat 5: play_trick
    score_hand

  deal_cards: |
    all cards ⇒ deck
    shuffle deck
    deal 3 from deck to hand, 3 at a time, starting with left_of(dealer)
    deal 2 from deck to hand, 2 at a time, starting with left_of(dealer)
    top(deck) ⇒ offer
    set upcard to top(offer)
    say "{dealer} deals, and turns up the {upcard}."

  bidding: |
    for seat in players starting after dealer:
      seat chooses order_up or pass
      if maker != none: leave bidding
    say "The {upcard} is turned down."
    offer ⇒ deck
    for seat in players starting after dealer:
      seat chooses call or pass
      if maker != none: leave bidding

  choose_partners: |
    maker chooses go_alone or keep_partner
    if lone_defender and is_alone(makers):
      for seat in (left_of(maker), right_of(maker)) where not sits_out[seat]:
        seat chooses go_alone or keep_partner

  play_trick: |
    for seat in players starting with leader where not sits_out[seat]:
      seat chooses play
    set leader to winning_card.played_from
    add 1 to tricks_won[team_of(leader)]
    say "{leader} takes the trick with the {winning_card}."
    trick ⇒ gathered

  score_hand: |
    if tricks_won[makers] < 3: award(defenders, if is_alone(defenders) then 4 else 2, "a euchre")
    else if tricks_won[makers] < 5: award(makers, 1, "taking {tricks_won[makers]} tricks")
    else: award(makers, if is_alone(makers) then 4 else 2, "a march")

  award(side, points, feat): |
    add points to score[side]
    say "{first(members(side))} and {last(members(side))} score {points} for {feat}."

display:
  heading: |
    Hand {hand_number}, dealt by {dealer}. Turned up: {upcard}
    {"team score":>28}  tricks
  seats:
    for: seat in players
    text: "  {seat} {role(seat):9} {score[seat]:>9} {tricks_won[team_of(seat)]:>7}   {hand[seat]}"
  trumps:
    when: trumps != none
    text: "Trumps: {trumps}, headed by {bowers}"
  trick:
    when: trick is not empty
    text: "Trick: {trick}    {winning_card.played_from} is winning it."

estimate: score[seat] + tricks_won[team_of(seat)] / 3   # three tricks make a point

invariants:
  one_card_each: count(trick) <= 4

examples:
  a led left bower calls for trumps:
    during: play_trick
    given: {trumps: hearts, "hand[1]": JD, "hand[2]": 9H AD}
    after: [play JD]
    legal: [play 9H]
  the holder of the left bower is void in its printed suit:
    during: play_trick
    given: {trumps: hearts, "hand[1]": AD, "hand[2]": JD 9S}
    after: [play AD]
    legal: [play JD, play 9S]
  the left bower must follow a trump:
    during: play_trick
    given: {trumps: hearts, "hand[1]": AH, "hand[2]": JD 9S}
    after: [play AH]
    legal: [play JD]
  the left bower beats the ace of trumps:
    during: play_trick
    given: {trumps: hearts, "hand[1]": AH, "hand[2]": JD, "hand[3]": JS, "hand[4]": KH}
    after: [play AH, play JD, play JS, play KH]
    expect: leader = 2
  the right bower beats the left:
    during: play_trick
    given: {trumps: hearts, "hand[1]": JD, "hand[2]": AH, "hand[3]": JH, "hand[4]": AD}
    after: [play JD, play AH, play JH, play AD]
    expect: leader = 3
  the suit that was turned down cannot be called:
    during: bidding
    given: {offer: 9H, upcard: 9H}
    after: [pass, pass, pass, pass]
    legal: [call clubs, call diamonds, call spades, pass]
  when all pass twice the deal moves on:
    after: [pass, pass, pass, pass, pass, pass, pass, pass]
    expect: dealer = 1
    scores: [0, 0, 0, 0]
  a stuck dealer must call:
    options: {stick_the_dealer: true}
    after: [pass, pass, pass, pass, pass, pass, pass]
    actor: 4
    refused: [pass]
  the dealer may have to keep the upcard:
    options: {discard_upcard: false}
    during: bidding
    given: {offer: 9H, upcard: 9H, "hand[4]": AS}
    after: [order_up]
    legal: [discard AS]
  only the dealer sees the discard:
    during: bidding
    given: {offer: 9H, upcard: 9H, "hand[4]": AS}
    after: [order_up, discard AS]
    hidden: {1: AS, 2: AS, 3: AS}
    seen: {4: AS}
  the lead passes over a partner who sits out:
    after: [pass, pass, pass, pass, pass, pass, call spades, go_alone]
    stack: [9C TC JC QC KC AC 9D TD JD QD KD AD 9S TS JS QS KS AS TH JH 9H]
    actor: 2
  a lone march scores 4:
    during: score_hand
    given: {maker: 1, "sits_out[3]": true, "tricks_won[1]": 5}
    scores: [4, 0, 4, 0]
  a lone maker with four tricks scores only 1:
    during: score_hand
    given: {maker: 1, "sits_out[3]": true, "tricks_won[1]": 4}
    scores: [1, 0, 1, 0]
  a euchre scores 2 for the defenders:
    during: score_hand
    given: {maker: 1, "tricks_won[1]": 2}
    scores: [0, 2, 0, 2]
  a defender may go alone against a lone maker:
    options: {lone_defender: true}
    during: choose_partners
    given: {maker: 1}
    after: [go_alone, keep_partner]
    actor: 4
    legal: [go_alone, keep_partner]
  a lone defender scores 4 for a euchre:
    options: {lone_defender: true}
    during: score_hand
    given: {maker: 1, "sits_out[3]": true, "sits_out[2]": true, "tricks_won[1]": 2}
    scores: [0, 4, 0, 4]
