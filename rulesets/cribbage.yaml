name: Cribbage
by: Traditional, after Sir John Suckling
about: "Peg points for fifteens, pairs and runs, first in play and then in your hand."
players: 2 to 4
teams: if partnerships and count(players) = 4 then 2 else count(players)
uses: standard-deck

rulebook:
  goal: >
    Peg {if lowball then 'few' else 'many'} points, in the play and in the show.
    An ace counts 1, a court card 10, and any other card its number. Aces are low in runs.
    {if partnerships then 'With four players, seats 1 and 3 peg together against 2 and 4.' else ''}
  deal: >
    Two players get six cards each; more get five. All put cards face down in the dealer's crib, so
    as to keep four. With three players the crib gets its fourth card from the deck. Then turn up
    the starter. If it is a jack, the dealer pegs 2 for his heels. The deal passes to the left.
  play: >
    The player on the dealer's left begins. In turn, play a card and add it to the count, which may
    not pass 31. If you cannot, say go, and the others play on. When nobody can, the last to play
    pegs 1, unless the count is 31. The next player then starts a new count, until all cards are
    played.
  pegging: >
    Peg 2 for making the count 15 or 31. Peg 2 for a pair with the card before, 6 for three of a
    rank in a row, and 12 for four. If the last three or more cards make a run, in any order, peg 1
    for each. Nothing carries over to a new count.
  show: >
    Take back your cards. From the dealer's left, each player scores their four with the starter,
    and last of all the dealer scores the crib. Score 2 for each way to make 15, 2 for each pair,
    and 1 a card for each way to make the longest run of three or more. Four hand cards of one suit
    are a flush for 4, or 5 if the starter matches; the crib scores only a flush of five. The jack
    of the starter's suit scores 1 for his nobs.
  end: >
    The first to peg {target} {if lowball then 'loses' else 'wins'} at once, even in the middle of a
    count.

options:
  partnerships:
    about: "Whether four players play as two teams."
    default: true
  target:
    about: "The score that ends the game. Once round the board is 61."
    default: 121
    at_least: 1
  hands:
    about: "The most hands that are played."
    default: unlimited
    at_least: 1
    unlimited: true
  lowball:
    about: "Whether the lowest score wins."
    default: false

cards:
  standard:
    value: card.pips

zones:
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [ace_low, suit]
  crib:
    seen_by: nobody
  starter:
    seen_by: everyone
  pile:
    about: "The cards of the present count."
    seen_by: everyone
  played:
    about: "A player's cards from earlier counts."
    one_per: player
    seen_by: everyone

state:
  dealer:
    type: player
    start: last(players)
  said_go: list of player   # in the present count
  hands_played: number

terms:
  hand_size: if count(players) = 2 then 6 else 5
  total: sum(pile)
  still_in: seat in players where hand[seat] is not empty and seat not in said_go

  # In play, only the latest cards count.
  latest_alike(cards): >
    max(size in 1 to count(cards) where same(card.rank for card in top(cards, size)))
  latest_run(cards): >
    max(size in 1 to count(cards) where consecutive(card.ace_low for card in top(cards, size)))
  pegged_pairs(cards): latest_alike(cards) * (latest_alike(cards) - 1)
  pegged_run(cards): if latest_run(cards) >= 3 then latest_run(cards) else 0

  # In the show, every combination counts.
  fifteens(cards): 2 * count(some in 2 or more of cards where sum(some) = 15)
  pairs(cards): 2 * count(two in 2 of cards where same(card.rank for card in two))
  all_runs(cards): runs(card in cards by card.ace_low, 3)
  longest_run(cards): max(count(run) for run in all_runs(cards))
  run_points(cards): >
    sum(count(run) for run in all_runs(cards) where count(run) = longest_run(cards))
  flush(cards, is_crib): >
    if same(card.suit for card in cards + starter) then 5
    else if same(card.suit for card in cards) and not is_crib then 4
    else 0
  nobs(cards): count(card in cards where card.rank = J and card.suit = top(starter).suit)

  # For the bots.
  promise(cards): fifteens(cards) + pairs(cards) + run_points(cards)
  kept(seat): hand[seat] + played[seat] + (card in pile where card.played_from = seat)
  standing(side): >
    score[side]
    + sum(promise(kept(seat) + starter) for seat in members(side) where count(kept(seat)) = 4)

actions:
  discard:
    about: "Put cards in the crib, so as to keep four."
    pick:
      cards: (hand_size - 4) of hand[player]
    say: "{player} puts {cards} in the crib."
    do: cards ⇒ crib

  play:
    about: "Play a card, and add it to the count."
    pick:
      card: hand[player]
    requires:
      within_31:
        about: "The count may not pass 31."
        rule: total + card.value <= 31
        say: "The count is {total}, and may not pass 31."
    say: "{player} plays the {card}: {total + card.value}."
    do: |
      card ⇒ pile
      if total = 15: peg(player, 2, "fifteen")
      if total = 31: peg(player, 2, "thirty-one")
      peg(player, pegged_pairs(pile), "{latest_alike(pile)} of a kind")
      peg(player, pegged_run(pile), "a run")

  go:
    about: "Say that you cannot play."
    requires:
      no_play:
        about: "You may say go only if you cannot play."
        rule: player cannot play
        say: "You can play, so you must."
    say: "{player} says go."
    do: add player to said_go

steps:
  game: |
    repeat:
      deal_hand
      turn_starter
      play_hand
      show_hands
      add 1 to hands_played
      if hands_played = hands: finish("The last hand is played.")
      set dealer to left_of(dealer)

  deal_hand: |
    all cards ⇒ deck
    shuffle deck
    deal hand_size from deck to hand, starting with left_of(dealer)
    if count(players) = 3: top(deck) ⇒ crib
    say "{dealer} deals, and has the crib."
    players choose discard at once

  turn_starter: |
    top(deck) ⇒ starter
    say "The starter is the {top(starter)}."
    if top(starter).rank = J: peg(dealer, 2, "his heels")

  play_hand: |
    let latest be dealer
    while cards_in(hand) is not empty:
      play_count(left_of(latest))
      set latest to top(pile).played_from
      if total < 31: peg(latest, 1, "the last card")
      for card in pile: card ⇒ played[card.played_from]
      reset said_go

  play_count(leader): |
    repeat until total = 31 or still_in is empty:
      for seat in players starting with leader where total < 31 and seat in still_in:
        seat chooses play or go

  show_hands: |
    for seat in players starting after dealer:
      say "{seat} shows {played[seat]}, with the {top(starter)}."
      score_show(seat, played[seat], false)
    show cards_in(crib)
    say "{dealer} shows the crib: {crib}."
    score_show(dealer, crib, true)

  score_show(seat, cards, is_crib): |
    peg(seat, fifteens(cards + starter), "fifteens")
    peg(seat, pairs(cards + starter), "pairs")
    peg(seat, run_points(cards + starter), "runs")
    peg(seat, flush(cards, is_crib), "a flush")
    peg(seat, nobs(cards), "his nobs")

  peg(seat, points, feat): |
    if points > 0:
      say "{seat} pegs {points} for {feat}, and has {score[seat] + points}."
      add points to score[team_of(seat)]

  finish(why): |
    if lowball: end why won by lowest score
    end why won by highest score

whenever:
  pegged_out:
    about: "The game ends as soon as anyone reaches the target."
    when: max(score) >= target
    do: finish("The game is pegged out at {target}.")

display:
  heading: "         score  in hand   played         Playing to {target}."
  seats:
    for: seat in players
    text: "{seat:8} {score[seat]:>5} {count(hand[seat]):>8}   {played[seat]}"
  crib: "{dealer} has the crib.    Starter: {starter}"
  count:
    when: starter is not empty
    text: "The count is {total}: {pile}"
  hands:
    for: seat in players
    when: viewer = none or seat = viewer
    text: "{seat} holds {hand[seat]}"

bots:
  greedy:
    about: "Keeps the four cards that score most by themselves, and pegs all that it can."
    prefer:
      discard: promise(hand[player] - cards)
      play: >
        pegged_pairs(pile + card) + pegged_run(pile + card)
        + (if total + card.value in (15, 31) then 2 else 0)

# The cards that a player has kept are points in waiting.
estimate: if lowball then -standing(team_of(seat)) else standing(team_of(seat))

invariants:
  count_within_31: total <= 31
  # One player would leave a crib so small that two cards scored as a flush of five.
  four_in_the_crib: count(players) > 1 or starter is empty or count(crib) >= 4

examples:
  the crib is chosen in secret:
    stack: [AC AD 2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 9S]
    after: [discard AC 2C, discard AD 2D]
    expect: count(crib) = 4 and starter = (9S,)
    hidden: {1: AD 2D, 2: AC 2C}
  a jack starter is heels:
    during: turn_starter
    given: {deck: JH}
    scores: [0, 2]
  a jack starter is not nobs:
    during: score_show(1, played[1], false)
    given: {starter: JH, "played[1]": 2H 4C 6D 8S}
    scores: [0, 0]
  the jack of the starter's suit is nobs:
    during: score_show(1, played[1], false)
    given: {starter: 2H, "played[1]": JH 4C 6D 8S}
    scores: [1, 0]
  a flush needs the four hand cards:
    during: score_show(1, played[1], false)
    given: {starter: KH, "played[1]": 2H 4H 6H 8S}
    scores: [0, 0]
  four of a suit are a flush in a hand, and none in the crib:
    during: show_hands
    given: {starter: KS, "played[1]": 2H 4H 6H 8H, "played[2]": 2C 4C 6C 8D, crib: 2D 4D 6D QD}
    scores: [4, 0]
  a double run counts twice:
    during: score_show(1, played[1], false)
    given: {starter: KH, "played[1]": TC JD QS QC}
    scores: [10, 0]
  the best hand is 29:
    during: score_show(1, played[1], false)
    given: {starter: 5H, "played[1]": 5C 5D 5S JH}
    scores: [29, 0]
  6-5-6-5 pegs no pair:
    during: play_count(1)
    given: {"hand[1]": 6C 6D, "hand[2]": 5C 5D}
    after: [play 6C, play 5C, play 6D, play 5D]
    scores: [0, 0]
  three of a kind peg 6:
    during: play_count(1)
    given: {"hand[1]": 4C 4D, "hand[2]": 4H}
    after: [play 4C, play 4H, play 4D]
    scores: [6, 2]
  a run that makes 31 pegs both, and no last card:
    during: play_hand
    given: {"hand[1]": KC 6D, "hand[2]": 8H 7S}
    after: [play KC, play 8H, play 6D, play 7S]
    scores: [0, 5]
  after a go the other plays on, pegs 1, and does not lead:
    during: play_hand
    given: {"hand[1]": KC QD 9S, "hand[2]": 8H AS AH 9H}
    after: [play KC, play 8H, play QD, play AS, go, play AH, go]
    scores: [0, 3]
    actor: 1
    expect: total = 0
  with three players the deck gives the crib a card:
    players: 3
    stack: [AC AD AH 2C 2D 2H 3C 3D 3H 4C 4D 4H 5C 5D 5H KS]
    after: [discard AC, discard AD, discard AH]
    expect: crib = (KS, AC, AD, AH)
  partners peg together:
    players: 4
    during: play_count(1)
    given: {"hand[1]": 7C, "hand[2]": 8D}
    after: [play 7C, play 8D]
    scores: [0, 2, 0, 2]
  the first to 121 wins before the dealer shows:
    during: show_hands
    given:
      "score[1]": 119
      "score[2]": 120
      starter: 5H
      "played[1]": KC 2D 4S 7S
      "played[2]": 5C 5D 5S JH
    scores: [121, 120]
    winners: [1]
