name: A match
about: "Hand after hand, with the deal passing to the left, until someone reaches the target."

needs:
  steps:
    play_hand: "It deals and plays one hand. The kit called tricks has one."
  terms:
    hand_score(seat): "What that seat scores for the hand just played."

rulebook:
  goal: "Score the most over a match of hands. {last(players)} deals first, and the deal passes to the left."
  end: "The highest score wins {when_over}."

options:
  hands:
    about: "How many hands are played. With no limit, the game goes to the target."
    default: unlimited
    at_least: 1
    unlimited: true
  target: {about: "The score that ends the game.", default: 100, at_least: 1}

state:
  hand_number: number
  dealer: {type: player, start: last(players)}

terms:
  target_reached: max(score) >= target
  game_over: if hands = unlimited then target_reached else hand_number = hands

  # For the rulebook.
  when_reached: '"once anyone has {target}"'
  when_over: >
    if hands = unlimited then when_reached
    else if hands = 1 then "after one hand" else "after {hands} hands"

steps:
  game: |
    repeat:
      add 1 to hand_number
      play_hand
      score_hand
      if game_over: end_match
      set dealer to left_of(dealer)

  score_hand: |
    for seat in players:
      let points be hand_score(seat)
      add points to score[seat]
      if points > 0: say "{seat} scores {points}."
      if points < 0: say "{seat} loses {-points}."

  end_match: end "The last hand is over." won by highest score

display:
  heading: "Hand {hand_number}, dealt by {dealer}."
