name: Yin-Yang
by: Arthur Amberstone, as Sid Sackson recorded it in 1966
about: "The dealer plays two hands against two defenders, and a revolution can turn any trick."
players: 4

rulebook:
  goal: >
    Have the highest score when all four have dealt. Only the dealer scores, by taking at least
    {tricks_needed} of a deal's {tricks} tricks with the seat opposite. The other two try to prevent it.
  cards: >
    The High Deck has four houses of {count(hierarchy)} figures. A figure is a major or a minor, and
    has a level; the major and the minor of a level are counterparts. Houses mean nothing in play.
  deal: >
    Deal {tricks + 1} cards each, singly, starting at the dealer's left. The dealer's last card is
    turned up and discarded.
  turn: "Everyone discards one card. Then, in your turn, play one card to each of the {tricks} tricks."
  discards: >
    The other three each discard face up, in turn: a card of the turned card's level if they can; or
    else one level away in its class; or else one level away in the other class; or else any card.
  tricks: >
    The pone, at the dealer's left, leads. Then the dealer's partner lays their hand face up as the
    dummy, and the dealer plays it. The lead is the high card. Play the high card's class if you
    can; a higher level of that class becomes the high card. The high card takes the trick, and its
    hand leads to the next.
  revolution: >
    If the card played just before yours is the high card, you may play its counterpart, even if you
    could follow. Yours becomes the high card, and its class must now be followed.
  scoring: >
    A trick is worth {stake} on a dealer's first deal, twice that on the second, and so on. With
    {tricks_needed} tricks or more the dealer gains each trick over {tricks_needed - 1}, and
    deals again, up to {deals} deals. With fewer the dealer loses {loss_factor} times the worth of
    each trick short of {tricks_needed}, and the deal passes to the left.

options:
  stake:
    about: "What a trick is worth on the first deal of a run."
    default: 100
    at_least: 1
  deals:
    about: "The longest run that a dealer may have."
    default: 4
    at_least: 1
  loss_factor:
    about: "A trick short costs this many times what a trick over pays."
    type: decimal
    default: 4
    at_least: 0

tables:
  hierarchy: |
    figure  initial  class  level
    Knight  K        major  4
    Priest  P        major  3
    Father  F        major  2
    Lover   L        major  1
    Vassal  V        minor  4
    Sinner  S        minor  3
    Child   C        minor  2
    Maid    M        minor  1
  houses: |
    house    mark
    Sun      S
    Flower   F
    Arrow    A
    Pyramid  P

cards:
  high_deck:
    each: [hierarchy, houses]
    id: "{initial}{mark}"
    name: "{figure} of the {house}"
    start_in: deck
    face:
      index: "{level} {house}"
      emblem: "{house}"
      colour: "{house}"
      colours: {Sun: gold, Flower: red, Arrow: green, Pyramid: blue}
      shown_as:
        house: {Sun: ☀, Flower: ✿, Arrow: ➶, Pyramid: ▲}
      details: [class, level]

zones:
  deck:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
  trick:
    seen_by: everyone
  gathered:
    about: "The tricks that have been taken."
    seen_by: nobody
  discard:
    seen_by: everyone

state:
  dealer: player
  run: {type: number, about: "Which of this dealer's deals it is."}
  leader: {type: player, about: "Who leads."}
  turned: {type: card or none, about: "The card that the discards must answer."}
  high: {type: card or none, about: "The card that is winning the trick."}
  tricks_won: {type: number, about: "Tricks won by the dealer's side."}
  results: {type: list of number, about: "Tricks won in each deal so far."}

terms:
  pone: left_of(dealer)
  partner: left_of(pone)   # the dealer's
  dummy: partner           # whose hand the dealer plays; a variant may say none
  tricks: round_down(count(all cards) / 4) - 1
  tricks_needed: round_down(tricks / 2) + 1
  trick_worth: run * stake
  apart(card): distance(card.level, turned.level)
  follows(card): card.class = high.class
  may_revolt: high = top(trick)
  revolts(card): may_revolt and card.level = high.level and not follows(card)
  takes_over(card): high = none or revolts(card) or (follows(card) and card.level > high.level)

  # For the table.
  role(seat): >
    if seat = dealer then "dealer" else if seat = dummy then "dummy"
    else if seat = partner then "partner" else "defender"
  ladder(class): >
    "{figure.level} {figure:7}"
    for figure in sorted(figure in hierarchy where figure.class = class by -figure.level)
  with_figures(cards): '"{card.figure} {card} " for card in cards'
  highest_first(cards): sorted(card in cards by -card.level)
  by_figure(cards, class): >
    "{first(same).figure} {same} "
    for same in groups(card in highest_first(cards) where card.class = class by card.figure)
  class_row(seat, class): >
    if any(card in hand[seat] where card.class != none) then "{class}s: {by_figure(hand[seat], class)}"
    else if class = major then "{hand[seat]}" else ""

actions:
  discard:
    about: "Throw a card face up before the play."
    pick:
      card: hand[player]
    if_able:   # in order: each narrows the choice, unless that would leave nothing
      match:
        about: "Throw a card of the turned card's level."
        rule: apart(card) = 0
        say: "Throw a {turned.figure} or its counterpart: {allowed}."
      neighbour:
        about: "Throw a card one level away, in the turned card's class."
        rule: apart(card) = 1 and card.class = turned.class
        say: "Throw a {turned.class} next to the {turned.figure}: {allowed}."
      any_neighbour:
        about: "Throw a card one level away, in the other class."
        rule: apart(card) = 1
        say: "Throw a card one level from the {turned.figure}: {allowed}."
    menu_notes:
      rank: "{card.class} {card.level}"
    say: "{player} discards the {card}."
    do: card ⇒ discard

  play:
    about: "Play a card to the trick."
    pick:
      card: hand[player]
    if_able:
      follow:
        about: "Follow the class of the high card."
        when: high != none
        rule: follows(card)
        say: "You must follow with a {high.class}: {allowed}."
    may_always:   # allowed whatever the duties say, and never forced
      revolution:
        about: "You may overturn the high card with its counterpart, if it was played just before yours."
        when: high != none
        rule: revolts(card)
        say: "You may overturn the {high.figure} with its counterpart: {allowed}."
    menu_notes:
      rank: "{card.class} {card.level}"
      revolution: {when: high != none and takes_over(card) and not follows(card), say: "revolution!"}
      overtaking: {when: high != none and takes_over(card) and follows(card), say: "becomes high"}
    say: "{player} plays the {card}, a {card.class} of level {card.level}."
    do: |
      if takes_over(card):
        if high != none and not follows(card): say "Revolution! The {card.class}s are high."
        set high to card
      card ⇒ trick

steps:
  game: |
    for seat in players:
      set dealer to seat
      dealers_run
    end "Everyone has dealt." won by highest score

  dealers_run: |
    for round in 1 to deals:
      set run to round
      play_deal
      add tricks_won to results
      if tricks_won < tricks_needed:
        let loss be (tricks_needed - tricks_won) * trick_worth * loss_factor
        subtract loss from score[dealer]
        say "{dealer} takes only {tricks_won} of {tricks}, and loses {loss}."
        leave dealers_run
      let gain be (tricks_won - tricks_needed + 1) * trick_worth
      add gain to score[dealer]
      say "{dealer} takes {tricks_won} of {tricks}, and gains {gain}."

  play_deal: |
    all cards ⇒ deck
    reset turned, tricks_won
    say "{dealer} deals. A trick is worth {trick_worth}."
    deal_cards
    throw_off
    set leader to pone
    repeat tricks: play_trick
    hide hand[partner]

  deal_cards: |
    shuffle deck
    deal deck to hand, 1 at a time, starting with pone

  throw_off: |
    set turned to top(hand[dealer])
    turned ⇒ discard
    say "{dealer} turns up the {turned}."
    for seat in players starting with pone where seat != dealer:
      seat chooses discard

  play_trick: |
    for seat in players starting with leader:
      if seat = dummy: dealer chooses play for seat
      else: seat chooses play
      if partner = dummy: show hand[partner] to everyone
    set leader to high.played_from   # the seat whose hand held it
    if leader in (dealer, partner): add 1 to tricks_won
    say "{leader} takes the trick with the {high}."
    reset high
    trick ⇒ gathered

display:
  deal: |
    Deal {run} of up to {deals} for {dealer}. Tricks won: {tricks_won}, of {tricks_needed} needed, at {trick_worth} each.
    Only the dealer scores{if dummy = none then "" else ", and plays the dummy's cards too"}.
    Majors: {ladder(major)}  An id's second letter is the
    Minors: {ladder(minor)}  house, which means nothing.
    Discards: {with_figures(discard)}
  seats:
    for: seat in players
    text: |
      {seat}, {role(seat):9} {class_row(seat, major)}
        score {score[seat]:9} {class_row(seat, minor)}
  turned:
    when: turned != none and count(discard) < 4
    text: "The discards must answer the {turned.name}, a {turned.class} of level {turned.level}."
  trick:
    when: high != none
    text: |
      Trick, led by {leader}: {with_figures(trick)}
      High: {high.figure} {high}, a {high.class} of level {high.level}, from {high.played_from}

layout:
  panels: [deal, turned, trick]

estimate: score[seat] + (if seat = dealer then tricks_won * trick_worth else 0)

measures:   # over the first four deals, since how many more there are depends on how those go
  deals_made:
    about: "The share of deals in which the dealer's side takes enough tricks"
    value: count(won in first(results, 4) where won >= tricks_needed) / 4
  margin:
    about: "By how many tricks the better side wins a deal"
    value: sum(distance(won, tricks - won) for won in first(results, 4)) / 4
  routs:
    about: "The share of deals in which one side takes all the tricks, or all but one"
    value: count(won in first(results, 4) where won <= 1 or won >= tricks - 1) / 4

invariants:
  one_card_each: count(trick) <= 4
  # The deal and the number of tricks are made for four.
  every_card_is_played: count(players) = 4 or all(count(hand[seat]) <= tricks + 1 for seat in players)

examples:
  a revolution is allowed, never forced:
    during: play_trick
    given: {dealer: 1, leader: 2, "hand[2]": PS, "hand[3]": KF SA MP}
    after: [play PS]
    legal: [play KF, play SA]
    actor: 1
  a revolution changes the class to follow:
    during: play_trick
    given: {dealer: 1, leader: 2, "hand[2]": PS, "hand[3]": SA, "hand[4]": KS MS PF}
    after: [play PS, play SA]
    legal: [play MS, play PF]
  a late counterpart is only a throw-off:
    during: play_trick
    given: {dealer: 1, leader: 2, "hand[2]": PS, "hand[3]": LS, "hand[4]": SA, "hand[1]": PF}
    after: [play PS, play LS, play SA, play PF]
    expect: leader = 2
  a discard keeps to the class before it crosses over:
    during: 2 chooses discard
    given: {turned: KS, "hand[2]": PS SS MS}
    legal: [discard PS]
  levels do not wrap around:
    during: 2 chooses discard
    given: {turned: KS, "hand[2]": LS CS}
    legal: [discard LS, discard CS]
