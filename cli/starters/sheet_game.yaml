# A small game with the cards of your sheet. Change a line, then check it and play it again.
name: $name
about: "Everyone draws and plays cards, and the most points win."
players: 2 to 4

tables:   # the sheet is read each time that the game is, so go on editing it
  kinds:
    $table

cards:   # its columns are $columns
  main:
    each: kinds
    $group

options:   # a player can change these with --set
  hand_size:
    about: "How many cards each player is dealt."
    default: 3
    at_least: 1
  turns:
    about: "How many turns each player has."
    default: 5
    at_least: 1

zones:   # every card lies in one of these, and starts in the deck
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
  played:
    one_per: player
    seen_by: everyone

terms:   # names for things that the rules work out
  points_for(card): $points

moments:   # what a card can have a say in
  when_played(seat): steps

effects:   # what each kind of card does. Take out the two # below to try one
#  $first_card:
#    when_played: add 2 to score[seat]

actions:   # what a player can do
  play:
    about: "Play a card in front of you."
    pick:
      card: hand[player]
    say: "{player} plays {card}."
    do: |
      card => played[player]
      $say_text
      add points_for(card) to score[player]
      do card.when_played(player)

steps:   # the flow of play, which starts at game
  game: |
    shuffle deck
    repeat hand_size:
      for seat in players: top(deck) => hand[seat]
    repeat turns:
      for seat in players where hand[seat] is not empty: take_turn(seat)
    end "The last turn has been taken." won by highest score

  take_turn(seat): |
    seat chooses play
    top(deck) => hand[seat]

rulebook:
  goal: "Score the most points."
  setup: "Shuffle, and deal {hand_size} cards each."
  turn: "Everyone has {turns} turns: play a card, and then draw one."
  scoring: $scoring
