name: Kuhn Poker
by: Harold Kuhn
about: "The smallest poker in which bluffing pays: three cards, one each, and one bet."
players: 2
uses: standard-deck

rulebook:
  goal: "Win chips. A game is one hand, and your score is what you have won or lost in it."
  deal: >
    The deck is a jack, a queen and a king. Each player puts {ante} in the pot and is dealt one
    card. Nobody sees the third.
  turn: "Check or bet; or, facing a bet, call or fold."
  betting: >
    Seat 1 may check, or bet {bet_size}. After a check, seat 2 has the same choice. Facing a bet,
    you either call by paying as much, or fold. Nobody may raise.
  showdown: >
    If you fold, the other player takes the pot at once, and no card is shown. After a call or two
    checks both cards are shown, and the higher takes the pot.
  end: "The game ends with a fold or the showdown. Whoever takes the pot wins."

options:
  ante:
    about: "What each player puts in the pot before the deal."
    default: 1
    at_least: 1
  bet_size:
    about: "How many chips a bet is."
    default: 1
    at_least: 1

cards:
  standard:
    only: {rank: [J, Q, K], suit: [spades]}
    value: card.ace_high

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}

state:
  staked: {about: "What each player has put in the pot.", type: number, one_per: player}

terms:
  opponent(seat): left_of(seat)

actions:
  check:
    about: "Stay in without betting."
    say: "{player} checks."

  bet:
    about: "Put chips in the pot. The other player must call or fold."
    say: "{player} bets {bet_size}."
    do: |
      add bet_size to staked[player]
      opponent(player) chooses call or fold

  call:
    about: "Match the bet, and show the cards."
    say: "{player} calls."
    do: |
      add bet_size to staked[player]
      showdown

  fold:
    about: "Give up the pot, and show nothing."
    say: "{player} folds."
    do: |
      take_pot(opponent(player))
      end "{player} has folded." won by opponent(player)

steps:
  game: |
    for seat in players: add ante to staked[seat]
    shuffle deck
    deal 1 from deck to hand
    for seat in players: seat chooses check or bet
    showdown

  showdown: |
    for seat in players:
      show top(hand[seat])
      say "{seat} shows the {top(hand[seat])}."
    let winner be max(cards_in(hand)).owner
    take_pot(winner)
    end "The higher card wins." won by winner

  take_pot(winner): |
    let gain be staked[opponent(winner)]
    add gain to score[winner]
    subtract gain from score[opponent(winner)]
    say "{winner} takes the pot of {sum(staked)}, and gains {gain}."

display:
  pot: "Pot: {sum(staked)}"
  seats:
    for: seat in players
    text: "  {seat} has staked {staked[seat]:<3} {hand[seat]}"

invariants:
  no_chip_is_lost: sum(score) = 0
  # One fold ends the hand, and the winner is paid by one opponent.
  a_game_for_two: count(players) = 2

examples:
  a fold ends the hand at once and shows nothing:
    stack: [JS KS]
    after: [bet, fold]
    over: true
    scores: [1, -1]
    hidden: {1: KS QS, 2: JS QS}
  nobody folds without facing a bet:
    legal: [check, bet]
  a check may be answered by a bet:
    after: [check, bet]
    actor: 1
    legal: [call, fold]
  two checks play for the antes:
    stack: [JS QS]
    after: [check, check]
    scores: [-1, 1]
  a call shows both cards, but not the third:
    stack: [KS QS]
    after: [bet, call]
    scores: [2, -2]
    seen: {1: QS, 2: KS}
    hidden: {1: JS, 2: JS}
