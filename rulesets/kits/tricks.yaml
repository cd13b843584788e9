name: Tricks
about: "A hand of tricks, in which players follow suit, with trumps or without."

needs:
  tables:
    suits: "It comes with a deck, such as standard-deck."
  terms:
    dealer: "The seat that deals. The kit called match has one."
    hand_size: "How many cards each player is dealt."

rulebook:
  deal: "Everyone is dealt {hand_size} cards, one at a time."
  turn: "Play one card to the trick."
  tricks: >
    The player to the dealer's left leads. Follow suit if you can. The highest trump takes the trick,
    or else the highest card of the suit led, and its player leads next.

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner, shown_in_order: [suit, ace_high]}
  trick: {seen_by: everyone}
  won: {about: "The tricks that a player has taken.", one_per: player, seen_by: nobody}

state:
  trumps: suits or none
  leader: player
  tricks_won: {type: number, one_per: player}

terms:
  suit_of(card): card.suit
  strength(card): card.ace_high
  suit_led: suit_of(first(trick))
  winning_card: >
    highest(card in trick by (suit_of(card) = trumps, suit_of(card) = suit_led, strength(card)))

actions:
  play:
    about: "Play a card to the trick."
    pick:
      card: hand[player]
    if_able:
      follow_suit:
        about: "Follow the suit that was led."
        when: trick is not empty
        rule: suit_of(card) = suit_led
        say: "You must follow with {suit_led}: {allowed}."
    say: "{player} plays the {card}."
    do: card ⇒ trick

steps:
  play_hand: |
    reset trumps, tricks_won
    set leader to left_of(dealer)
    deal_hands
    play_tricks

  deal_hands: |
    all cards ⇒ deck
    shuffle deck
    deal hand_size from deck to hand, starting with left_of(dealer)
    say "{dealer} deals."

  play_tricks: |
    while hand[leader] is not empty: play_trick

  play_trick: |
    for seat in players starting with leader: seat chooses play
    set leader to winning_card.played_from
    add 1 to tricks_won[leader]
    say "{leader} takes the trick with the {winning_card}."
    trick ⇒ won[leader]

display:
  trumps:
    when: trumps != none
    text: "Trumps: {trumps}"
  trick:
    when: trick is not empty
    text: "Trick: {trick}    {winning_card.played_from} is winning it."

invariants:
  one_card_each: count(trick) <= count(players)
