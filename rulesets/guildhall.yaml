name: Guildhall
about: "Hire workers, pay for great works, and find the time to unveil them. A work that is still in your deck counts for nothing."
players: 2 to 4
uses: seat-panel

rulebook:
  goal: "Have the most points in your hall."
  setup: >
    Each player shuffles a deck of {starters:and}, and draws {hand_size:card}. The rest is the supply:
    piles of {pile_size}, but of each work {pile_size} for each player, and of Debts {pile_size} for each rival that
    a player has. All but the first player have an extra coin to spend in their first turn.
  turn: "Work, then go shopping, and then night falls."
  working: >
    You have {day_length:hour}. It takes an hour to play a card from your hand: a worker goes to your bench
    and does what it says, a work is unveiled in your hall for good, and a Debt goes back to the supply.
    Stop when you like.
  shopping: >
    Lay down all the money in your hand, and add the coins that your workers brought. Buy as many cards
    as you like and can pay for. They go to your discards.
  nightfall: >
    Discard your bench and your hand, and draw {hand_size:card}. Spare coins and hours are lost. Whenever you
    need a card and your deck is empty, shuffle your discards to make a new one.
  attacks: >
    An attack befalls each of your rivals in turn. A rival may first discard a card that has a defence, to be spared
    and do what the defence says. A lost hour comes off the rival's next turn, but everybody keeps at least one.
  end: >
    The game ends with the round in which somebody reaches {target:point}, or else after {rounds:round}.
    Equal scores share the win.

options:
  target: {about: "The points that bring on the end.", default: 30, at_least: 1}
  rounds: {about: "The most turns that each player has.", default: 20, at_least: 1, at_most: 40}
  pile_size: {about: "How many of each card are for sale, or of a work for each player.", default: 6, at_least: 1, at_most: 12}

tables:
  kinds: guildhall.csv

cards:
  guild:
    each: kinds
    copies: >
      if card.dealt != none then card.dealt * count(players)
      else if card.type = debt then pile_size * (count(players) - 1)
      else if card.type = work then pile_size * count(players)
      else pile_size
    alike: true
    start_in: supply
    face:
      top_left: "{cost}"
      bottom_left: "{type}"
      colour: "{type}"

zones:
  supply: {seen_by: everyone}
  scrap_heap: {about: "Cards that have left the game.", seen_by: everyone}
  survey: {about: "The cards that a Surveyor has turned up.", seen_by: everyone}
  deck: {one_per: player, seen_by: nobody}
  hand: {one_per: player, seen_by: owner, shown_in_order: [type, name]}
  bench: {about: "The workers and money played this turn.", one_per: player, seen_by: everyone}
  discards: {one_per: player, seen_by: everyone, shown_in_order: [type, name]}
  hall: {about: "The works that are unveiled.", one_per: player, seen_by: everyone}

state:
  round: number
  hours: {about: "What is left of today, or in store for the next turn.", type: number, one_per: player, start: day_length}
  coins: {type: number, one_per: player, at_least: 0}

score: sum(card.points for card in hall[seat])

moments:
  played(seat): {about: "When a worker is played.", type: steps}
  attack(rival): {about: "What then befalls each rival who does not defend.", type: steps}
  defence(seat, attacker): {about: "When it is discarded to ward off an attack.", type: steps}

effects:
  Penny: {}
  Shilling: {}
  Sovereign: {}
  Signboard: {}
  Tapestry: {}
  Great Bell: {}
  Debt: {}

  Apprentice:
    played: earn(seat, card.amount)
  Chandler:
    played: |
      add card.amount to hours[seat]
      earn(seat, 1)
  Ragman:
    played: seat may scrap(card.amount)
  Runner:
    played: draw(seat, card.amount)
  Surveyor:
    played: |
      take_from_deck(seat, card.amount, survey)
      seat chooses take if able
      survey ⇒ discards[seat]
      add 1 to hours[seat]
  Broker:
    played: earn(seat, card.amount * count(distinct(worker.name for worker in bench[seat])))
  Herald:
    played: |
      earn(seat, card.amount)
      seat may proclaim
  Gilder:
    played: earn(seat, 2 + card.amount * count(hall[seat]))
  Foreman:
    played: seat may drive(card.amount)

  Gossip:
    played: earn(seat, card.amount)
    attack: |
      set hours[rival] to max(1, hours[rival] - 1)
      say "{rival} will start with {hours[rival]:hour}."
  Tollman:
    played: earn(seat, card.amount)
    attack: |
      if count(hand[rival]) >= hand_size: rival chooses discard
  Bailiff:
    played: draw(seat, card.amount)
    attack: take_a_debt(rival)

  Watchdog:
    played: earn(seat, 2)
    defence: draw(seat, card.amount)
  Notary:
    played: earn(seat, card.amount)
    defence: take_a_debt(attacker)

depths:
  played: 13   # every Foreman of the largest pile, and one more worker

terms:
  hand_size: 5
  day_length: 2

  starters: >
    "{kind.dealt} × {kind}" for kind in kinds where kind.dealt != none
  for_sale: card in supply where card.cost != none
  in_stock(kind): card in supply where card.name = kind
  money_in(cards): card in cards where card.type = money
  rivals(seat): (players starting after seat) - seat

  # For the bots and the table.
  owned(seat): deck[seat] + hand[seat] + bench[seat] + discards[seat]
  to_come: max(0, min(1 - round / rounds, 1 - max(score) / target))
  promise(card): >
    if card.type = work then card.points * min(0.8, 3 * to_come)
    else if card.type = debt then -2 * to_come
    else if card.cost = none then 0
    else card.cost * to_come * 0.6
  use_of(card): if card.cost = none then 1 else card.cost
  seat_note(seat): '"deck {count(deck[seat]):>2}, discards {count(discards[seat]):>2}"'

actions:
  play:
    about: "Spend an hour on a worker, a work or a Debt."
    pick:
      card: hand[player]
    requires:
      no_money:
        about: "Money is not played."
        rule: card.type != money
        say: "Money is laid down by itself, when you pass and go shopping."
    menu_notes:
      text: "{card.text}"
    say: "{player} {if card.type = work then 'unveils' else if card.type = debt then 'pays off' else 'plays'} the {card}."
    do: |
      subtract 1 from hours[player]
      if card.type = work: card ⇒ hall[player]
      else if card.type = debt: card ⇒ supply
      else: employ(card, player, 1)

  buy:
    about: "Buy a card from the supply."
    pick:
      card: for_sale
    requires:
      price:
        about: "You must pay its cost."
        rule: card.cost <= coins[player]
        say: "The {card} costs {card.cost:coin}, and you have {coins[player]}."
    menu_notes:
      text: "Costs {card.cost}. {card.text}"
    say: "{player} buys a {card}."
    do: |
      subtract card.cost from coins[player]
      card ⇒ discards[player]

  defend(attacker):
    about: "Discard a card to be spared an attack."
    pick:
      card: hand[player]
    requires:
      defence:
        about: "The card must have a defence."
        rule: card.defence != none
        say: "Only a card with a defence wards off an attack."
    say: "{player} wards it off with the {card}."
    do: |
      card ⇒ discards[player]
      do card.defence(player, attacker)

  drive(times):
    about: "Have your Foreman play a worker from your hand more than once. It takes no further hour."
    pick:
      card: card in hand[player] where card.type = worker
    say: "{player} plays the {card} {times:time} over."
    do: employ(card, player, times)

  scrap(price):
    about: "Sell a card from your hand to your Ragman. It leaves the game."
    pick:
      card: hand[player]
    say: "{player} scraps the {card}."
    do: |
      card ⇒ scrap_heap
      earn(player, price)

  take:
    about: "Take one of the cards that your Surveyor turned up. The others are discarded."
    pick:
      card: survey
    say: "{player} takes the {card}."
    do: card ⇒ hand[player]

  proclaim:
    about: "Have your Herald unveil a work from your discards."
    pick:
      card: card in discards[player] where card.type = work
    say: "{player} unveils the {card}."
    do: card ⇒ hall[player]

  discard:
    about: "Give up a card to a rival's Tollman."
    pick:
      card: hand[player]
    say: "{player} discards the {card}."
    do: card ⇒ discards[player]

steps:
  game: |
    for seat in players: set_up(seat)
    repeat until round = rounds or max(score) >= target:
      add 1 to round
      for seat in players: take_turn(seat)
    end "The guild judges the halls." won by highest score

  set_up(seat): |
    for kind in kinds where kind.dealt != none: top(in_stock(kind), kind.dealt) ⇒ deck[seat]
    shuffle deck[seat]
    draw(seat, hand_size)
    if seat != first(players): add 1 to coins[seat]

  take_turn(seat): |
    work_day(seat)
    go_shopping(seat)
    nightfall(seat)

  work_day(seat): |
    while hours[seat] > 0:
      if not seat may play: leave loop

  go_shopping(seat): |
    add sum(card.amount for card in money_in(hand[seat])) to coins[seat]
    money_in(hand[seat]) ⇒ bench[seat]
    say "{seat} has {coins[seat]:coin} to spend."
    repeat:
      if not seat may buy: leave loop

  nightfall(seat): |
    bench[seat] + hand[seat] ⇒ discards[seat]
    reset coins[seat], hours[seat]
    draw(seat, hand_size)

  employ(card, seat, times): |
    card ⇒ bench[seat]
    repeat times:
      do card.played(seat)
      for rival in rivals(seat) where card.attack != none:
        if not rival may defend(seat): do card.attack(rival)

  earn(seat, amount): |
    add amount to coins[seat]
    say "{seat} gains {amount:coin}."

  draw(seat, amount): take_from_deck(seat, amount, hand[seat])

  take_from_deck(seat, amount, place): |
    let short be amount - count(deck[seat])
    top(deck[seat], amount) ⇒ place
    if short > 0 and discards[seat] is not empty:
      discards[seat] ⇒ deck[seat]
      shuffle deck[seat]
      top(deck[seat], short) ⇒ place

  take_a_debt(seat): top(card in supply where card.type = debt) ⇒ discards[seat]

display:
  heading before seats_heading: |
    Round {round} of {rounds}, playing to {target}. For sale:
  supply before seats_heading:
    for: price in sorted(distinct(card.cost for card in for_sale))
    text: "{price:coin:>10}  {card in for_sale where card.cost = price}"
  halls:
    for: seat in players where hall[seat] is not empty
    text: "{seat} has unveiled {hall[seat]}."
  benches:
    for: seat in players where bench[seat] is not empty
    text: "{seat} has played {bench[seat]}."
  purse:
    for: seat in players where seat = viewer
    text: "You have {hours[seat]:hour} and {coins[seat]:coin}."

layout:
  piles: [discards, scrap_heap]
  panels: heading

invariants:
  halls_hold_works: all(card.type = work for card in cards_in(hall))
  one_bench_at_a_time: count(seat in players where bench[seat] is not empty) <= 1
  no_overtime: min(hours) >= 0

bots:
  master:
    about: "Buys dear cards, from the fuller piles, and more works as the end nears. It always defends."
    prefer:
      play: if card.type = work then 10 + card.points else if card.name in (Chandler, Surveyor) then 20 else use_of(card)
      buy: promise(card) * (2 + min(1, count(in_stock(card.name)) / pile_size)) - 2
      defend: 1
      drive: use_of(card)
      scrap: if card.cost = none then 2 - use_of(card) / 2 else -1
      take: use_of(card)
      proclaim: card.points
      discard: if card.type = debt then 0 else -use_of(card)

estimate: score[seat] + sum(promise(card) for card in owned(seat))

examples:
  an option sizes the piles:
    players: 3
    options: {pile_size: 4}
    expect: [count(in_stock(Runner)) = 4, count(in_stock(Debt)) = 8, "count(owned(3)) = 9"]
  a work scores only once it is unveiled, and two cards take up the day:
    during: work_day(1)
    given: {"hand[1]": Tapestry Debt Great_Bell}
    after: [play Tapestry, play Debt]
    legal: []
    scores: [4, 0]
  coins and money are spent together, on as many cards as they buy:
    during: take_turn(1)
    given: {"hand[1]": Apprentice Shilling Penny Penny}
    after: [play Apprentice, pass, buy Herald]
    legal: [buy Chandler, buy Ragman, buy Runner, buy Broker, buy Foreman, buy Watchdog, pass]
  the discards are shuffled only when the deck runs out:
    during: draw(1, 2)
    given: {"deck[1]": Runner, "discards[1]": Penny Penny Penny}
    expect: ["Runner in hand[1]", "count(hand[1]) = 2", "count(deck[1]) = 2"]
  a broker counts kinds, itself among them:
    during: work_day(1)
    given: {"hand[1]": Chandler Chandler Broker}
    after: [play Chandler, play Chandler, play Broker]
    expect: ["coins[1] = 1 + 1 + 2 * 2", "hours[1] = 3"]
  a surveyor takes one card of three, in no time:
    during: 1 chooses play
    given: {"hand[1]": Surveyor, "deck[1]": Debt Penny Sovereign Penny}
    after: [play Surveyor, take Sovereign]
    expect: ["hand[1] = (Sovereign,)", "deck[1] = (Debt,)", "hours[1] = 2"]
  a ragman pays even for a debt:
    during: 1 chooses play
    given: {"hand[1]": Ragman Debt}
    after: [play Ragman, scrap Debt]
    expect: [Debt in scrap_heap, "coins[1] = 3"]
  a herald unveils a work from the discards, and a gilder gains by it:
    during: work_day(1)
    given: {"hand[1]": Herald Gilder, "discards[1]": Great_Bell, "hall[1]": Signboard}
    after: [play Herald, proclaim Great_Bell, play Gilder]
    expect: coins[1] = 2 + 4
    scores: [8, 0]
  a foreman under a foreman plays more workers, three times each:
    during: 1 chooses play
    given: {"hand[1]": Foreman Foreman Apprentice Notary}
    after: [play Foreman, drive Foreman, drive Apprentice, drive Notary]
    expect: ["coins[1] = 3 * 2 + 3 * 3", "hours[1] = 1"]
  a rival with no defence is asked all the same:
    during: 1 chooses play
    given: {"hand[1]": Bailiff, "hand[2]": Penny}
    after: [play Bailiff]
    actor: 2
    legal: [pass]
  a defence spares only its owner:
    players: 3
    during: 1 chooses play
    given: {"hand[1]": Gossip, "hand[2]": Watchdog, "deck[2]": Penny Penny, "hand[3]": Penny}
    after: [play Gossip, defend Watchdog, pass]
    expect: ["hours = (1, 2, 1)", "count(hand[2]) = 2"]
  one notary wards off one of three attacks:
    during: 1 chooses play
    given: {"hand[1]": Foreman Bailiff, "hand[2]": Notary}
    after: [play Foreman, drive Bailiff, defend Notary]
    expect: ["Debt in owned(1)", "discards[2] = (Notary, Debt, Debt)"]
  a tollman leaves a short hand alone:
    during: work_day(1)
    given: {"hand[1]": Tollman Tollman, "hand[2]": Penny Penny Penny Penny Debt}
    after: [play Tollman, pass, discard Debt, play Tollman, pass]
    legal: []
    expect: count(hand[2]) = 4
  the round is played out when the target is reached:
    options: {target: 2}
    given: {"hand[1]": Signboard}
    after: [play Signboard, pass, pass]
    actor: 2
    over: false
