name: Leduc Poker
about: "A small hold'em: six cards, one each and one shared, and two rounds of betting."
players: 2
uses: standard-deck

rulebook:
  goal: "Win chips. A game is one hand, and your score is what you have won or lost in it."
  deal: >
    The deck is two jacks, two queens and two kings. Each player puts {ante} in the pot and is dealt
    one card. There is a round of betting, then a shared card is turned up, and there is another.
  turn: "Check or bet; or, facing a bet, call, raise or fold."
  betting: >
    Seat 1 speaks first in both rounds. Until someone bets, you may check or bet. Facing a bet, you
    may fold, call by matching it, or raise by matching it and betting again. A bet or a raise is
    {first_bet} in the first round and {second_bet} in the second, and a round allows {most_bets} of
    them in all. A call, or two checks, ends the round.
  showdown: >
    If you fold, the other player takes the pot at once, and no card is shown. Otherwise both cards
    are shown after the second round. A card that pairs the shared one takes the pot, or else the
    higher card does. Equal cards split it.
  end: "The game ends with a fold or the showdown. Whoever takes the pot wins."

options:
  ante:
    about: "What each player puts in the pot before the deal."
    default: 1
    at_least: 1
  first_bet:
    about: "How many chips a bet or a raise is in the first round."
    default: 2
    at_least: 1
  second_bet:
    about: "How many chips a bet or a raise is in the second round."
    default: 4
    at_least: 1
  most_bets:
    about: "How many bets and raises one round allows."
    default: 2
    at_least: 1

cards:
  standard:
    only: {rank: [J, Q, K], suit: [hearts, spades]}

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  board: {about: "The shared card.", seen_by: everyone}

state:
  staked: {about: "What each player has put in the pot.", type: number, one_per: player}
  bets: {about: "How many bets and raises this round has had.", type: number}

terms:
  opponent(seat): left_of(seat)
  bet_size: if board is empty then first_bet else second_bet
  owed(seat): max(staked) - staked[seat]
  facing_a_bet: first(seat in players where owed(seat) > 0)
  card_of(seat): top(hand[seat])
  is_pair(card): card.rank = top(board).rank
  strength(card): if is_pair(card) then 100 else card.ace_high

actions:
  check:
    about: "Stay in without betting."
    say: "{player} checks."

  bet:
    about: "Put chips in the pot. The other player must answer."
    say: "{player} bets {bet_size}."
    do: put_up(player)

  call:
    about: "Match the bet, and end the round."
    say: "{player} calls."
    do: add owed(player) to staked[player]

  raise:
    about: "Match the bet, and bet again."
    requires:
      limit:
        rule: bets < most_bets
        say: "A round allows only {most_bets:bet}, raises included."
    say: "{player} raises by {bet_size}."
    do: put_up(player)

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
    betting_round
    deal 1 from deck to board
    say "The shared card is the {top(board)}."
    betting_round
    showdown

  betting_round: |
    reset bets
    for seat in players where bets = 0: seat chooses check or bet
    while not same(staked): facing_a_bet chooses fold or call or raise

  put_up(seat): |
    add owed(seat) + bet_size to staked[seat]
    add 1 to bets

  showdown: |
    for seat in players:
      show card_of(seat)
      say "{seat} shows the {card_of(seat)}."
    if same(strength(card_of(seat)) for seat in players):
      end "Equal cards split the pot." won by players
    let winner be highest(seat in players by strength(card_of(seat)))
    take_pot(winner)
    if is_pair(card_of(winner)): end "A pair wins." won by winner
    end "The higher card wins." won by winner

  take_pot(winner): |
    let gain be staked[opponent(winner)]
    add gain to score[winner]
    subtract gain from score[opponent(winner)]
    say "{winner} takes the pot of {sum(staked)}, and gains {gain}."

display:
  pot: "Pot: {sum(staked)}    Bets this round: {bets} of {most_bets}, at {bet_size} each"
  board:
    when: board is not empty
    text: "Shared card: {board}"
  seats:
    for: seat in players
    text: "  {seat} has staked {staked[seat]:<3} {hand[seat]}"

invariants:
  no_chip_is_lost: sum(score) = 0
  # One fold ends the hand, and the winner is paid by one opponent.
  a_game_for_two: count(players) = 2

examples:
  a fold ends the hand at once and shows nothing:
    stack: [JS KS QS]
    after: [bet, fold]
    over: true
    scores: [1, -1]
    hidden: {1: KS QS, 2: JS QS}
  a player who folds to a raise loses the bet too:
    after: [bet, raise, fold]
    scores: [-3, 3]
  nobody folds without facing a bet:
    after: [check]
    legal: [check, bet]
  a round allows a bet and one raise:
    after: [check, bet, raise]
    actor: 2
    legal: [call, fold]
  seat 1 opens the second round, whoever called:
    after: [bet, raise, call]
    actor: 1
    legal: [check, bet]
  a pair beats a higher card, and the second round's bets are doubled:
    stack: [JS KS JH]
    after: [bet, raise, call, bet, raise, call]
    scores: [13, -13]
  equal cards split the pot:
    stack: [QS QH KS]
    after: [bet, call, check, check]
    scores: [0, 0]
    winners: [1, 2]
    seen: {1: QH, 2: QS}
