# A whole game, small enough to read in a minute. Change a line, then check it and play it again.
name: "$name"
about: "Everyone plays a card, and the highest scores a point."
players: 2 to 4
uses: standard-deck   # brings 52 cards, with columns such as suit, rank and ace_high

options:   # a player can change these with --set
  hand_size:
    about: "How many cards each player is dealt."
    default: 5
    at_least: 1
    at_most: 13

zones:   # every card lies in one of these, and starts in the deck
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [suit, ace_high]
  middle:
    seen_by: everyone
  gathered:
    seen_by: nobody

state:   # what the game remembers
  leader: player

terms:   # names for things that the rules work out
  best: highest(card in middle by card.ace_high)

actions:   # what a player can do
  play:
    about: "Play a card to the middle."
    pick:
      card: hand[player]
    if_able:
      follow:
        when: middle is not empty
        rule: card.suit = first(middle).suit
        say: "You must play the suit that was led: {allowed}."
    say: "{player} plays the {card}."
    do: card => middle

steps:   # the flow of play, which starts at game
  game: |
    shuffle deck
    deal hand_size from deck to hand
    repeat hand_size: play_round
    end "All the cards have been played." won by highest score

  play_round: |
    for seat in players starting with leader:
      seat chooses play
    set leader to best.played_from
    add 1 to score[leader]
    say "{leader} scores with the {best}."
    middle => gathered

rulebook:
  goal: "Score the most points."
  setup: "Shuffle, and deal {hand_size} cards each."
  turn: "In turn, play one card, of the suit that was led if you can."
  scoring: "The highest card of any suit, or the first of equals, scores a point and leads next."

examples:   # small tests, which check runs
  the suit that was led must be followed:
    during: play_round
    given: {"hand[1]": 9H, "hand[2]": 2H KH AS}
    after: [play 9H]
    legal: [play 2H, play KH]
