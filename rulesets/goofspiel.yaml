name: Goofspiel
about: "Everyone holds the same cards, and bids one in secret for each prize."
players: 2 to 3
uses: standard-deck

rulebook:
  goal: >
    Win the most points in prizes. An ace is worth 1, a jack 11, a queen 12 and a king 13, both as a
    prize and as a bid.
  deal: >
    Use the lowest {rounds} cards of each suit. The diamonds are the prizes, and lie face down in
    {prize_order} order. Each player takes another suit as a hand, so all know what the others hold.
  turn: "All play at once: each bids one card for the next prize."
  bidding: >
    Turn up a prize. Everyone chooses a card in secret, and then the bids are shown together. The
    highest takes the prize. All the bids are spent, and the game ends when the prizes run out.
  ties: "If the highest bids are equal, {what_a_tie_does}."

options:
  rounds:
    about: "How many prizes there are, and how many cards in a hand."
    default: 13
    at_least: 1
    at_most: 13
  ties:
    about: "What becomes of a prize when the highest bids are equal."
    choices: [discard, carry, split]
    default: discard
  prize_order:
    about: "The order in which the prizes come."
    choices: [random, rising, falling]
    default: random

tables:
  bidders: |
    seat  holds
    1     spades
    2     hearts
    3     clubs

cards:
  standard:
    value: card.ace_low
    start_in: box

zones:
  box: {about: "The cards that this game does not need.", seen_by: everyone}
  deck: {about: "The prizes to come.", seen_by: nobody}
  prize: {seen_by: everyone}
  hand: {one_per: player, seen_by: everyone}
  bids: {seen_by: everyone}
  won: {one_per: player, seen_by: everyone}
  discard: {seen_by: everyone}

terms:
  cards_of(suit): card in box where card.suit = suit and card.value <= rounds
  best_bidders: card.played_from for card in bids where card.value = max(bids).value

  # For the rulebook and the table.
  to_come: >
    sorted(card in all cards - cards_in(hand + won + (box, prize, discard)) by card.value)
  what_a_tie_does: >
    if ties = carry then "the prize stays, and goes with the next one. After the last, it is lost"
    else if ties = split then "those bidders share its points"
    else "nobody gets the prize"

actions:
  bid:
    about: "Bid a card for the prize. Nobody learns it until all have bid."
    pick:
      card: hand[player]
    say: "{player} bids the {card}."
    do: card ⇒ bids

steps:
  game: |
    set_up
    repeat rounds: auction
    end "The prizes have run out." won by highest score

  set_up: |
    sort card in box by card.value
    for seat in players: cards_of(bidders[seat].holds) ⇒ hand[seat]
    cards_of(diamonds) ⇒ deck
    if prize_order = random: shuffle deck
    if prize_order = rising: turn deck over

  auction: |
    top(deck) ⇒ prize
    say "The {top(prize)} is turned up."
    players choose bid at once
    if count(best_bidders) = 1: award(first(best_bidders))
    else: settle_tie
    bids ⇒ discard

  award(seat): |
    say "{seat} takes {prize}, for {sum(prize)}."
    add sum(prize) to score[seat]
    prize ⇒ won[seat]

  settle_tie: |
    if ties = carry and deck is not empty:
      say "A tie. The prize stays for the next round."
      leave settle_tie
    if ties = split:
      let share be sum(prize) / count(best_bidders)
      for seat in best_bidders: add share to score[seat]
      say "A tie. The highest bidders get {share} each."
    else: say "A tie. Nobody gets the prize."
    prize ⇒ discard

display:
  seats:
    for: seat in players
    text: "  {seat} {score[seat]:>5}   {hand[seat]}"
  prize:
    when: prize is not empty
    text: "Prize: {prize}, worth {sum(prize)}    To come: {to_come}"

bots:
  matcher:
    about: "Bids the card that is nearest to the prize's worth."
    prefer:
      bid: -distance(card.value, sum(prize))

# The cards that you have kept will win later prizes, at about a point for each point of theirs.
estimate: score[seat] + sum(hand[seat])

examples:
  the second bidder learns nothing of the first bid:
    after: [bid KS]
    actor: 2
    expect:
      - count(hand[1]) = 13
      - bids is empty
  the higher bid takes the prize, and both are spent:
    stack: [9D]
    after: [bid 3S, bid 4H]
    scores: [0, 9]
    refused: [bid 3S]
  a tied prize is discarded:
    stack: [9D]
    after: [bid 3S, bid 3H]
    scores: [0, 0]
    expect: 9D in discard
  a tied prize may be carried over:
    options: {ties: carry}
    stack: [9D 2D]
    after: [bid 3S, bid 3H, bid KS, bid AH]
    scores: [11, 0]
  only the highest bidders split a prize:
    options: {ties: split}
    players: 3
    stack: [9D]
    after: [bid 3S, bid 2H, bid 3C]
    scores: [4.5, 0, 4.5]
  a short game uses the lowest cards:
    options: {rounds: 3, prize_order: rising}
    legal: [bid AS, bid 2S, bid 3S]
    expect: prize = (AD,)
