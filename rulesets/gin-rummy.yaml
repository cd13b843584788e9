name: Gin Rummy
by: Traditional, after Elwood T. Baker
about: "Draw and discard until your hand is nearly all sets and runs, and then knock."
players: 2
uses: standard-deck

rulebook:
  goal: >
    Form melds, and keep your deadwood low.
  melds: >
    A meld is a set of three or four cards of one rank, or a run of three or more in one suit. Aces
    are low, and no card is in two melds. The other cards are deadwood: an ace counts 1, a court
    card 10, and any other card its number.
  deal: >
    Deal ten cards each, and turn the next one up to start the discard pile. The rest are the stock.
    The dealer's opponent may take the upcard or pass, and then so may the dealer. If both pass, the
    opponent draws from the stock. The loser of a hand deals the next.
  turns: >
    Draw from the stock or take the top discard. Then discard, but not a card that you have just
    taken from the discards. If a discard leaves only two cards in the stock, nobody scores, and the
    same player deals again.
  knocking: >
    You may knock, by discarding face down, if that leaves you deadwood of at most {limit_in_words}.
    Lay down your melds. Your opponent may then lay off cards that extend them, one after another,
    and melds the rest. Nothing is laid off on gin, which is a knock with no deadwood.
    {if big_gin then big_gin_rule else ''}
  scoring: >
    If the knocker has less deadwood, the knocker scores the difference, and {gin_bonus} more for
    gin. Otherwise the knocker is undercut: the opponent scores the difference and {undercut_bonus}
    more. Gin is never undercut.
  bonuses: >
    The player who reaches {target} adds {game_bonus}, or twice that if the other won no hand. Then
    each adds {box_bonus} for every hand that they won.
  end: >
    The first to {target} points wins. If nobody is there after {hands:hand}, the higher score wins,
    and a tie is shared.

options:
  target:
    about: "The score that wins the game."
    default: 100
    at_least: 1
  hands:
    about: "The most hands that are dealt, counting those that nobody wins."
    default: 20
    at_least: 1
  knock_limit:
    about: "The most deadwood with which a player may knock. 0 allows only gin."
    default: 10
    at_least: 0
    at_most: 10
  oklahoma:
    about: "Whether the first upcard lowers the knock limit to its value, and an ace to 0."
    default: false
  meld_by_hand:
    about: "Whether the knocker chooses the melds. If not, they are those with the least deadwood."
    default: false
  big_gin:
    about: "Whether a player whose eleven cards all meld may go out with no discard."
    default: false
  gin_bonus: {about: "The bonus for gin.", default: 25, at_least: 0}
  big_gin_bonus: {about: "The bonus for big gin.", default: 31, at_least: 0}
  undercut_bonus: {about: "The bonus for an undercut.", default: 25, at_least: 0}
  game_bonus: {about: "The bonus for reaching the target.", default: 100, at_least: 0}
  box_bonus: {about: "The bonus, at the end, for each hand won.", default: 25, at_least: 0}

cards:
  standard:
    value: card.pips
    start_in: stock

zones:
  stock:
    seen_by: nobody
  hand:
    one_per: player
    seen_by: owner
    shown_in_order: [suit, ace_low]
  discard:
    seen_by: everyone
  face_down:
    about: "The knocker's last discard."
    seen_by: nobody
  meld:
    about: "The knocker's melds, with what is laid off on them."
    one_per: 1 to 3
    seen_by: everyone

state:
  dealer:
    type: player
    start: last(players)
  limit:
    about: "The most deadwood with which a player may knock in this hand."
    type: number
    start: knock_limit
  just_taken: card or none   # from the discards, in this turn
  knocker: player or none
  hands_won:
    type: number
    one_per: player
  hands_played: number

terms:
  opponent(seat): left_of(seat)
  sets_in(cards): set for rank in groups(card in cards by card.rank) for set in 3 to 4 of rank
  runs_in(cards): >
    run for suit in groups(card in cards by card.suit)
    for run in runs(card in suit by card.ace_low, 3)
  melds_in(cards): sets_in(cards) + runs_in(cards)
  best_melds(cards): best_split(group in melds_in(cards) by sum(group))
  unmelded(cards): sorted(card in cards - flatten(best_melds(cards)) by card.ace_low)
  deadwood(cards): sum(cards) - sum(flatten(best_melds(cards)))
  is_meld(cards): >
    same(card.rank for card in cards)
    or (same(card.suit for card in cards) and consecutive(card.ace_low for card in cards))

  # For the rulebook.
  limit_in_words: >
    if oklahoma then "the value of the first upcard, up to {knock_limit}; after an ace, 0"
    else "{knock_limit}"
  big_gin_rule: '"If all your eleven cards meld, declare big gin for a bonus of {big_gin_bonus}."'

actions:
  draw:
    about: "Draw the top card of the stock."
    say: "{player} draws from the stock."
    do: |
      top(stock) ⇒ hand[player]
      say "You draw the {top(hand[player])}." to player

  take:
    about: "Take the top discard."
    say: "{player} takes the {top(discard)}."
    do: |
      set just_taken to top(discard)
      just_taken ⇒ hand[player]

  pass:
    about: "Leave the first upcard."
    say: "{player} passes."

  discard:
    about: "Discard a card, and end your turn."
    pick:
      card: hand[player]
    requires:
      another_card:
        rule: card != just_taken
        say: "You may not discard the card that you have just taken."
    say: "{player} discards the {card}."
    do: card ⇒ discard

  knock:
    about: "Discard a card face down, and end the hand."
    pick:
      card: hand[player]
    requires:
      within_reach:
        about: "Your hand must be within one card of the knock limit."
        rule: deadwood(hand[player]) - max(hand[player]) <= limit
        say: "No discard would bring your deadwood down to {limit}."
      another_card:
        rule: card != just_taken
        say: "You may not discard the card that you have just taken."
      low_deadwood:
        about: "The cards that you keep must have deadwood within the knock limit."
        rule: deadwood(hand[player] - card) <= limit
        say: "That leaves deadwood of {deadwood(hand[player] - card)}, and the limit is {limit}."
    say: "{player} knocks."
    do: |
      card ⇒ face_down
      set knocker to player

  declare:
    about: "Declare big gin, with all eleven cards in melds."
    requires:
      big_gin:
        rule: big_gin
        say: "There is no big gin in this game."
      no_deadwood:
        rule: deadwood(hand[player]) = 0
        say: "All your eleven cards must be in melds."
    say: "{player} declares big gin."
    do: set knocker to player

  meld:
    about: "After knocking, lay down a meld."
    pick:
      cards: melds_in(hand[player])
    requires:
      by_hand:
        rule: meld_by_hand
        say: "The melds with the least deadwood are laid down for you."
      low_deadwood:
        about: "Your other cards must still be able to come within the knock limit."
        rule: deadwood(hand[player] - cards) <= limit
        say: "Your other cards would leave deadwood of more than {limit}."
    say: "{player} chooses a meld."
    do: lay_down(cards)

  stop:
    about: "Lay down no more melds."
    requires:
      low_deadwood:
        about: "Your deadwood must be within the knock limit."
        rule: sum(hand[player]) <= limit
        say: "Your deadwood is still more than {limit}."
    say: "{player} melds no more."
    do: leave lay_down_melds

  lay_off:
    about: "Add a card to one of the knocker's melds."
    pick:
      card: hand[player]
      on: 1 to 3
    requires:
      extends:
        about: "The card must make a longer set or run of that meld."
        rule: meld[on] is not empty and is_meld(meld[on] + card)
        say: "The {card} does not extend meld {on}."
    say: "{player} lays off the {card} on {meld[on]}."
    do: |
      card ⇒ meld[on]
      sort each in meld[on] by each.ace_low
      choose again

  done:
    about: "Lay off no more cards."
    say: "{player} has finished laying off."

steps:
  game: |
    repeat hands:
      deal_hand
      play_hand
      if knocker != none: show_down
      else: say "Only two cards are left in the stock, and nobody scores."
      add 1 to hands_played
      for seat in players where score[seat] >= target: finish(seat)
    end "The last hand is played." won by highest score

  deal_hand: |
    reset knocker, limit
    all cards ⇒ stock
    shuffle stock
    deal 10 from stock to hand, starting with opponent(dealer)
    top(stock) ⇒ discard
    say "{dealer} deals. The upcard is the {top(discard)}."
    if oklahoma:
      set limit to if top(discard).rank = A then 0 else min(top(discard).value, knock_limit)
      say "The knock limit is {limit}."

  play_hand: |
    let seat be opponent(dealer)
    seat chooses take or pass
    if just_taken = none:
      dealer chooses take or pass
      if just_taken = none: seat chooses draw
      else: set seat to dealer
    finish_turn(seat)
    repeat until knocker != none or count(stock) <= 2:
      set seat to opponent(seat)
      take_turn(seat)

  take_turn(seat): |
    seat chooses draw or take
    finish_turn(seat)

  finish_turn(seat): |
    seat chooses discard or knock or declare
    reset just_taken

  show_down: |
    let defender be opponent(knocker)
    lay_down_melds
    show cards_in(hand[knocker])
    say "{knocker} has deadwood of {sum(hand[knocker])}: {hand[knocker]}."
    if hand[knocker] is not empty: defender chooses lay_off or done
    show cards_in(hand[defender])
    say "{defender} melds {best_melds(hand[defender])}."
    say "{defender} has deadwood of {deadwood(hand[defender])}: {unmelded(hand[defender])}."
    let margin be deadwood(hand[defender]) - sum(hand[knocker])
    if count(cards_in(meld)) = 11 and hand[knocker] is empty:
      win_hand(knocker, margin + big_gin_bonus, "big gin")
    else if hand[knocker] is empty: win_hand(knocker, margin + gin_bonus, "gin")
    else if margin > 0: win_hand(knocker, margin, "the knock")
    else: win_hand(defender, undercut_bonus - margin, "the undercut")

  lay_down_melds: |
    if meld_by_hand and deadwood(hand[knocker]) > 0:
      repeat: knocker chooses meld or stop
    for cards in best_melds(hand[knocker]): lay_down(cards)

  lay_down(cards): |
    let place be first(pile in meld where pile is empty)
    cards ⇒ place
    sort card in place by card.ace_low
    say "{knocker} melds {cards}."

  win_hand(seat, points, feat): |
    add points to score[seat]
    add 1 to hands_won[seat]
    set dealer to opponent(seat)
    say "{seat} scores {points} for {feat}, and has {score[seat]}."

  finish(winner): |
    let bonus be if hands_won[opponent(winner)] = 0 then 2 * game_bonus else game_bonus
    add bonus to score[winner]
    say "{winner} adds {bonus} for the game."
    for seat in players where hands_won[seat] > 0:
      add box_bonus * hands_won[seat] to score[seat]
      say "{seat} adds {box_bonus * hands_won[seat]} for the hands won."
    end "{winner} has reached {target}." won by winner

display:
  scores: |
    Seat 1: {score[1]}    Seat 2: {score[2]}    Playing to {target}. Dealer: {dealer}
  piles: "Stock: {count(stock)}    Top discard: {top(discard)}    Knock with {limit} or less."
  melds:
    for: pile in meld
    when: pile is not empty
    text: "Meld {pile.key}: {cards_in(pile)}"
  hands:
    for: seat in players
    when: viewer = none or seat = viewer
    text: |
      {seat} holds {hand[seat]}
        Melds: {best_melds(hand[seat])}
        Deadwood {deadwood(hand[seat])}: {unmelded(hand[seat])}

layout:
  piles: discard

bots:
  knocker:
    about: "Keeps its deadwood low, takes a discard only to meld it, and knocks as soon as it can."
    prefer:
      take: if deadwood(hand[player] + top(discard)) < deadwood(hand[player]) then 1 else -1
      discard: -deadwood(hand[player] - card)
      knock: 100 - deadwood(hand[player] - card)
      declare: 200
      meld: sum(cards) - deadwood(hand[player] - cards)
      lay_off: deadwood(hand[player]) - deadwood(hand[player] - card) + 0.5

# Random play seldom knocks, so the scores alone say next to nothing.
estimate: score[seat] - deadwood(hand[seat]) / 2

invariants:
  # A knock is scored against one opponent.
  a_game_for_two: count(players) = 2

examples:
  a card counts in only one meld, and the best split is found:
    during: take_turn(1)
    given: {"hand[1]": 7C 7D 7H 8H 9H 2S}
    expect: deadwood(hand[1]) = 7 + 7 + 2
  aces are low:
    during: take_turn(1)
    given: {"hand[1]": QH KH AH AS 2S 3S}
    expect: deadwood(hand[1]) = 21
  if both pass the upcard, the first draw is from the stock:
    after: [pass, pass]
    actor: 1
    legal: [draw]
  a dealer who takes the upcard has the first turn:
    during: play_hand
    given: {discard: KS, "hand[2]": QH}
    after: [pass, take, discard QH]
    actor: 1
    legal: [draw, take]
  a card taken from the discards may not go straight back:
    during: take_turn(1)
    given: {discard: KS, "hand[1]": QH}
    after: [take]
    legal: [discard QH, knock QH]
  a knock needs deadwood of ten or less:
    during: finish_turn(1)
    given: {"hand[1]": AC 2C 3C 7D 7H 7S JS QS KS TD KH}
    allowed: [knock TD, knock KH]
    refused: [knock AC, declare]
  the knocker never sees the other hand early:
    during: |
      finish_turn(1)
      show_down
    given: {"hand[1]": 4C 5C 6C 7D 7H 7S JS QS KS 2D KH, "hand[2]": 8C 9D}
    after: [knock KH]
    actor: 2
    hidden: {1: 8C 9D, 2: KH}
    seen: {2: 4C 2D}
  a second lay-off extends the first:
    during: show_down
    given: {knocker: 1, "hand[1]": 4C 5C 6C 2D, "hand[2]": 7C 8C KD}
    after: [lay_off 7C on 1, lay_off 8C on 1, done]
    scores: [8, 0]
  a lay-off never skips a card, or goes on deadwood:
    during: show_down
    given: {knocker: 1, "hand[1]": 4C 5C 6C 2D 2H, "hand[2]": 7C 8C 2S}
    legal: [lay_off 7C on 1, done]
  equal deadwood is an undercut, and the loser deals:
    during: show_down
    given: {knocker: 1, "hand[1]": 4C 5C 6C 5D, "hand[2]": 2H 3S}
    after: [done]
    scores: [0, 25]
    expect: dealer = 1
  nothing is laid off on gin:
    during: show_down
    given: {knocker: 1, "hand[1]": 4C 5C 6C, "hand[2]": 7C}
    scores: [32, 0]
  gin is never undercut:
    during: show_down
    given: {knocker: 1, "hand[1]": 4C 5C 6C, "hand[2]": KC KD KH}
    scores: [25, 0]
  big gin needs no discard:
    options: {big_gin: true}
    during: |
      finish_turn(1)
      show_down
    given: {"hand[1]": AC 2C 3C 4C 7D 7H 7S TS JS QS KS, "hand[2]": 9D}
    after: [declare]
    scores: [40, 0]
  a knocker who melds by hand may keep a card back from a lay-off:
    options: {meld_by_hand: true}
    during: show_down
    given: {knocker: 1, "hand[1]": 2C 2D 2H 3C 4C, "hand[2]": 5C}
    after: [meld 2C 2D 2H, stop]
    legal: [done]
  in Oklahoma an ace allows only gin:
    options: {oklahoma: true}
    stack: [2C 3C 4C 5C 6C 7C 8C 9C TC JC 2D 3D 4D 5D 6D 7D 8D 9D TD JD AS]
    expect: limit = 0
  a shutout doubles the game bonus:
    during: finish(1)
    given: {"score[1]": 104, "hands_won[1]": 3}
    scores: [379, 0]
    winners: [1]
