name: Spades
about: "Two partnerships bid the tricks that they will take, and spades are always trumps."
players: 4
teams: 2
uses: [standard-deck, match, seat-panel, tricks]

rulebook:   # the kits bring the other topics, and "before" puts one among theirs
  bidding before tricks: >
    Partners sit opposite. From the dealer's left, each player bids once, for a number of tricks.
    Two partners' bids together are their contract. A bid of 0 is nil: a promise to take no trick.
  spades: >
    Spades are trumps, and aces are high. Lead no spade until one has been played, unless you hold
    only spades.
  scoring: >
    A side that makes its contract scores {trick_value} for each trick that it bid, and one that
    falls short loses as much. A nil scores {nil_value} if it is kept, and loses {nil_value} if not.
    A nil bidder's tricks do not help the contract.
  bags: >
    Each trick beyond the contract, and each that a nil bidder takes, is a bag and scores 1. Bags add
    up from hand to hand, and every {bag_limit} cost {bag_penalty}.

options:
  target: 500
  floor: {about: "The score so low that it ends the game.", default: -200, at_most: -1}
  nil_value: {about: "What a bid of nil wins or loses.", default: 100, at_least: 0}
  bag_limit: {about: "How many bags bring the penalty.", default: 10, at_least: 1}
  bag_penalty: {about: "What that many bags cost.", default: 100, at_least: 0}

state:
  trumps: {start: spades}
  bid: {type: number or none, one_per: player}
  bags: {type: number, one_per: team}
  spades_broken: truth

terms:
  hand_size: 13
  trick_value: 10
  target_reached: max(score) >= target or min(score) <= floor

  contract(side): sum(bid[seat] for seat in members(side))
  made(side): sum(tricks_won[seat] for seat in members(side) where bid[seat] > 0)
  nil_bidders(side): seat in members(side) where bid[seat] = 0
  new_bags(side): >
    max(0, made(side) - contract(side)) + sum(tricks_won[seat] for seat in nil_bidders(side))
  for_contract(side): >
    trick_value * (if made(side) >= contract(side) then contract(side) else -contract(side))
  for_nils(side): >
    sum((if tricks_won[seat] = 0 then nil_value else -nil_value) for seat in nil_bidders(side))
  side_score(side): for_contract(side) + for_nils(side) + new_bags(side)
  hand_score(seat): side_score(team_of(seat))

  # For the bot, the rulebook and the table.
  likely_tricks(seat): >
    count(card in hand[seat] where card.rank in (K, A))
    + max(0, count(card in hand[seat] where card.suit = spades) - 3)
  when_reached: '"once a side has reached {target} or sunk to {floor}"'
  called(tricks): if tricks = none then "-" else if tricks = 0 then "nil" else "{tricks}"
  partners(side): '"{first(members(side))} and {last(members(side))}"'
  seat_note(seat): '"bid {called(bid[seat]):3}  tricks {tricks_won[seat]:2}"'

actions:
  bid:
    about: "Say how many tricks you will take. A bid of 0 is nil."
    pick:
      tricks: 0 to hand_size
    say: "{player} bids {called(tricks)}."
    do: set bid[player] to tricks

  play:   # changes the action of the kit called tricks
    if_able:
      no_early_spades:
        about: "Lead no spade until one has been played."
        when: trick is empty and not spades_broken
        rule: card.suit != spades
        say: "Until spades are broken, you must lead another suit: {allowed}."
    do: |
      card ⇒ trick
      if card.suit = spades: set spades_broken to true

steps:   # these lines are added to steps of the kits
  before play_tricks: |
    reset bid, spades_broken
    for seat in players starting after dealer: seat chooses bid

  after score_hand: |
    for side in teams:
      add new_bags(side) to bags[side]
      while bags[side] >= bag_limit:
        subtract bag_limit from bags[side]
        subtract bag_penalty from score[side]
        say "{partners(side)} lose {bag_penalty} for their bags."

display:
  bags before trumps:
    for: side in teams where bags[side] > 0
    text: "Bags of {partners(side)}: {bags[side]}"

bots:
  steady:
    about: "Bids its aces, kings and long spades, and then plays its highest card."
    prefer:
      bid: -distance(tricks, max(1, likely_tricks(player)))
      play: card.ace_high

estimate: score[seat] + (if none in bid then 0 else hand_score(seat))

examples:
  everyone bids once, and then the first bidder leads:
    after: [bid 3, bid 0, bid 4, bid 13]
    actor: 1
    expect: [trumps = spades, contract(team_of(1)) = 7]
  a spade cannot be led before one is played:
    during: play_trick
    given: {"hand[1]": AS 2H}
    legal: [play 2H]
  a hand of nothing but spades may lead one:
    during: play_trick
    given: {"hand[1]": AS 2S}
    legal: [play AS, play 2S]
  a trump takes the trick and breaks spades:
    during: play_tricks
    given: {"hand[1]": AH, "hand[2]": 2S 3S 4D, "hand[3]": KH, "hand[4]": QH}
    after: [bid 1, bid 1, bid 1, bid 1, play AH, play 2S, play KH, play QH]
    legal: [play 3S, play 4D]
  a contract scores ten a trick and one a bag, or loses ten a trick:
    during: score_hand
    given:
      {"bid[1]": 4, "bid[2]": 3, "bid[3]": 2, "bid[4]": 3,
       "tricks_won[1]": 3, "tricks_won[2]": 3, "tricks_won[3]": 5, "tricks_won[4]": 2}
    scores: [62, -60, 62, -60]
    expect: bags = (2, 0)
  a nil is scored apart, and the tricks that break it are only bags:
    during: score_hand
    given:
      {"bid[1]": 0, "bid[2]": 0, "bid[3]": 7, "bid[4]": 5,
       "tricks_won[2]": 2, "tricks_won[3]": 7, "tricks_won[4]": 4}
    scores: [170, -148, 170, -148]
  the tenth bag costs 100, and the eleventh is carried over:
    during: score_hand
    given:
      {"bags[1]": 8, "bid[1]": 2, "bid[2]": 3, "bid[3]": 2, "bid[4]": 3,
       "tricks_won[1]": 7, "tricks_won[2]": 6}
    scores: [-57, 60, -57, 60]
    expect: bags = (1, 0)
  a side that sinks to the floor loses:
    during: "if game_over: end_match"
    given: {"score[1]": -200, "score[3]": -200}
    winners: [2, 4]
