name: Market Day
about: "One die sends the crowd past everyone's stalls. Fill your cart, sell when the price is high, and make the town proud."
players: 2 to 4
default_players: 3
uses: seat-panel

rulebook:
  goal: >
    Have the most points when the market closes, after {rounds:round}. Your cards are worth points,
    and so are your coins: one for every {coins_a_point}.
  setup: >
    Each player has {opening_coins:coin}, and a fourth player one more. Each is dealt a hand of
    two secret errands. {market_size:card} are laid out as the market.
  turn: "Roll for the crowd, do your business, and fill up the market."
  the crowd: >
    Begin your turn by rolling the die, which says down which lane the crowd comes. For
    {steering_fee:coin} you may steer it one lane up or down. Then every stall on that lane works, whoever
    owns it, starting with yours. Stalls bring coins or crates. A cart holds {cart_size:crate}, and any more are lost.
  your business: >
    Then do one thing: buy a card from the market, sell all your crates, or fetch {a_load:crate}.
    A crate fetches 1 coin on lanes 1 and 2, 2 coins on lanes 3 and 4, and 3 coins on lanes 5 and 6.
  kinds of card: >
    Stalls, helpers and sights go to your pitch, and stay there. A helper always helps, and a sight
    only scores. A card counts only what is in your own pitch. An event happens at once and is discarded, and then you still have your business to do.
  the market: >
    After your turn the market is filled up from the deck. If you took nothing from it, its oldest
    card is discarded first.
  end: >
    The market closes after {rounds:round}. Each player reveals the better of their two errands, and
    scores it. The most points win, and equal scores share the win.

options:
  rounds: {about: "How many turns each player has.", default: 12, at_least: 1, at_most: 20}
  market_size: {about: "How many cards are for sale.", default: 5, at_least: 1, at_most: 10}
  cart_size: {about: "How many crates a player can keep.", default: 6, at_least: 1}

tables:
  kinds: {file: market-day.csv, lists: lanes}

cards:
  town:
    each: kinds
    only: {type: [stall, helper, event, sight]}
    copies: count
    alike: true
    face:
      top_left: "Cost {cost}"
      top_right: "Points {points}"
      bottom_left: "{trade}"
      colour: "{type}"
  errands:
    each: kinds
    only: {type: errand}
    copies: count
    alike: true
    start_in: satchel

zones:
  deck: {seen_by: nobody}
  market: {about: "The cards for sale, oldest first.", seen_by: everyone}
  discard: {seen_by: everyone}
  satchel: {about: "The errands that nobody runs.", seen_by: nobody}
  hand: {about: "A player's secret errands.", one_per: player, seen_by: owner}
  pitch: {about: "A player's place in the square.", one_per: player, seen_by: everyone, shown_in_order: type}

state:
  round: number
  lane: {about: "Where the crowd is.", type: number}
  coins: {type: number, one_per: player, start: opening_coins, at_least: 0, told: coin}
  crates: {type: number, one_per: player, at_least: 0, at_most: cart_size, told: crate}

score: card_points(seat) + savings(seat)

moments:
  works(seat): {about: "When the crowd comes down a stall's lane.", type: steps}
  happens(seat): {about: "When an event is bought.", type: steps}
  discount: {about: "Off the price of a card.", type: number}
  steering_discount: {about: "Off the fee for steering the crowd.", type: number}
  premium: {about: "On the price of a crate.", type: number}
  bonus(seat): {about: "Points beyond those that are printed.", type: number}

effects:
  Egg Basket: {works: "add card.amount to crates[seat]"}
  Dye Vat: {works: "add card.amount to crates[seat]"}
  Loom: {works: "add card.amount to crates[seat]"}
  Pie Stand: {works: "add card.amount to coins[seat]"}
  Ribbon Tray: {works: "add card.amount to coins[seat]"}
  Knife Grinder: {works: "add card.amount to coins[seat]"}
  Cider Press:
    works: seat may press(card.amount)
  Pottery:
    works: add card.amount * count(stalls_of(card.trade, seat)) to coins[seat]
  Puppet Booth:
    works: |
      let takings be min(card.amount, coins[richest_rival(seat)])
      subtract takings from coins[richest_rival(seat)]
      add takings to coins[seat]

  Donkey: {steering_discount: card.amount}
  Haggler: {discount: card.amount}
  Weighmaster: {premium: card.amount}

  Early Cart:
    happens: add card.amount to crates[seat]
  Cloudburst:
    happens: |
      for rival in players - seat:
        subtract card.amount from crates[rival]
        subtract card.amount from coins[rival]
  Noon Rush:
    happens: |
      for each in stalls(seat): do each.works(seat)
  Lucky Dip:
    happens: |
      roll prize from other in market where other.type != event
      prize ⇒ pitch[seat]

  Bunting:
    bonus: card.amount * count(stalls(seat))
  Strongbox:
    bonus: round_down(coins[seat] / card.amount)
  Stock the Larder: {bonus: "card.amount * count(stalls_of(card.trade, seat))"}
  Dress the Bride: {bonus: "card.amount * count(stalls_of(card.trade, seat))"}
  Fit Out the Inn: {bonus: "card.amount * count(stalls_of(card.trade, seat))"}
  Please the Mayor:
    bonus: card.amount * count(other in pitch[seat] where other.type = sight)

terms:
  opening_coins: 4
  steering_fee: 1
  a_load: 2
  coins_a_point: 5

  stalls(seat): card in pitch[seat] where card.type = stall
  stalls_of(trade, seat): card in stalls(seat) where card.trade = trade
  stalls_on(number, seat): card in stalls(seat) where number in card.lanes
  busy_stalls(seat): stalls_on(lane, seat)
  richest_rival(seat): highest(rival in (players starting after seat) - seat by coins[rival])

  price(card, seat): max(1, card.cost - sum(own.discount for own in pitch[seat]))
  fee(seat): max(0, steering_fee - sum(own.steering_discount for own in pitch[seat]))
  going_rate: round_up(lane / 2)
  crate_price(seat): going_rate + sum(own.premium for own in pitch[seat])
  worth(card, seat): card.points + card.bonus(seat)
  card_points(seat): sum(worth(card, seat) for card in pitch[seat])
  savings(seat): round_down(coins[seat] / coins_a_point)

  # For the bots and the table.
  to_come: (rounds - round) / rounds
  promise(card): if card.type in (stall, helper) then card.cost * to_come else 0
  seat_note(seat): '"{coins[seat]:coin:>9}, {crates[seat]:crate:8}"'
  or_blank(cell): if cell = none then "" else "{cell}"
  keepers(number): >
    "{seat}: {stalls_on(number, seat):and}." for seat in players where stalls_on(number, seat) is not empty

actions:
  steer:
    about: "Pay to move the crowd one lane up or down, before any stall works."
    pick:
      new_lane: next in 1 to 6 where distance(next, lane) = 1
    requires:
      fee:
        about: "You must pay the fee."
        rule: coins[player] >= fee(player)
        say: "You need {fee(player):coin} to steer the crowd."
    menu_notes:
      fee: "pay {fee(player):coin}"
    say: "{player} steers the crowd to lane {new_lane}."
    do: |
      subtract fee(player) from coins[player]
      set lane to new_lane

  buy:
    about: "Buy a card from the market."
    pick:
      card: market
    requires:
      price:
        about: "You must pay its price."
        rule: coins[player] >= price(card, player)
        say: "The {card} would take {price(card, player):coin}, and you have {coins[player]}."
    menu_notes:
      price: "pay {price(card, player):coin}"
    say: "{player} buys the {card}."
    do: |
      subtract price(card, player) from coins[player]
      if card.type != event: card ⇒ pitch[player]
      else:
        card ⇒ discard
        do card.happens(player)
        choose again

  sell:
    about: "Sell all your crates, at the price of this lane."
    requires:
      crates:
        about: "You must have a crate."
        rule: crates[player] > 0
        say: "Your cart is empty."
    menu_notes:
      takings: "gain {crates[player] * crate_price(player):coin}"
    say: "{player} sells at {crate_price(player):coin} a crate."
    do: |
      add crates[player] * crate_price(player) to coins[player]
      set crates[player] to 0

  fetch:
    about: "Fetch a load of crates."
    menu_notes:
      load: "gain {a_load:crate}"
    say: "{player} goes to fetch crates."
    do: add a_load to crates[player]

  press(takings):
    about: "Turn one crate into coins at your Cider Press."
    requires:
      crates:
        about: "You must have a crate."
        rule: crates[player] > 0
        say: "Your cart is empty."
    menu_notes:
      takings: "a crate for {takings:coin}"
    say: "{player} presses a crate."
    do: |
      subtract 1 from crates[player]
      add takings to coins[player]

steps:
  game: |
    set_up
    repeat rounds:
      add 1 to round
      for seat in players: take_turn(seat)
    close

  set_up: |
    shuffle deck
    shuffle satchel
    deal 2 from satchel to hand
    fill_market
    for seat in players where seat = 4: add 1 to coins[seat]

  take_turn(seat): |
    roll lane from 1 to 6
    say "{seat} rolls, and the crowd comes down lane {lane}."
    seat may steer
    for keeper in players starting with seat: serve(keeper)
    seat chooses buy or sell or fetch
    if count(market) = market_size: bottom(market) ⇒ discard
    fill_market

  serve(seat): |
    if busy_stalls(seat) is not empty: say "{seat} serves at the {busy_stalls(seat):and}."
    for card in busy_stalls(seat): do card.works(seat)

  fill_market: |
    if count(deck) + count(market) < market_size:
      discard ⇒ deck
      shuffle deck
    top(deck, market_size - count(market)) ⇒ market

  close: |
    for seat in players:
      let best be highest(card in hand[seat] by worth(card, seat))
      best ⇒ pitch[seat]
      say "{seat} set out to {best}, and scores {worth(best, seat):point} for it."
    end "The market closes." won by highest score

display:
  day before seats_heading: |
    Round {round} of {rounds}. The crowd is on lane {lane}, where a crate fetches {going_rate:coin}.
    {"For sale":13} cost points
  market before seats_heading:
    for: card in market
    text: "  {card.name:13} {card.cost:>2} {card.points:>3} {or_blank(card.trade):5} {or_blank(card.text)}"
  lanes:
    for: number in 1 to 6 where keepers(number) is not empty
    text: "Lane {number}. {keepers(number)}"
  others:
    for: seat in players where count(pitch[seat]) > count(stalls(seat))
    text: "{seat} has {pitch[seat] - stalls(seat):and}."
  errands:
    for: card in cards_in(hand) where card.owner = viewer and viewer != none
    text: "{card.name}: {card.text}"

layout:
  piles: discard
  panels: [day, lanes]

invariants:
  carts_hold: all(crates[seat] in 0 to cart_size for seat in players)
  no_debts: min(coins) >= 0
  events_pass: not any(card in cards_in(pitch) where card.type = event)
  market_fits: count(market) <= market_size

bots:
  shopkeeper:
    about: "Buys stalls early and sights late, and sells when its cart would fetch a good sum."
    prefer:
      buy: worth(card, player) + 2 * promise(card)
      sell: crates[player] * crate_price(player) / 2
      fetch: 1
      press: 1
      steer: count(stalls_on(new_lane, player)) - count(busy_stalls(player)) - fee(player) - 0.5

estimate: >
  score[seat] + sum(promise(card) for card in pitch[seat])
  + (coins[seat] + 2 * crates[seat]) * min(to_come, 0.3)
  + max((worth(card, seat) for card in hand[seat]) + 0)

examples:
  a fourth player starts with a coin more:
    players: 4
    expect: ["coins = (4, 4, 4, 5)", count(market) = 5]
  one roll works everyone's stalls:
    during: take_turn(1)
    given: {"pitch[1]": Egg_Basket Egg_Basket Dye_Vat, "pitch[2]": Ribbon_Tray}
    rolls: [1]
    after: [pass]
    expect: ["crates = (2, 0, 0)", "coins = (4, 5, 4)"]
  steering costs a coin, and the old lane does not work:
    during: take_turn(1)
    given: {"pitch[1]": Knife_Grinder, "pitch[2]": Pie_Stand}
    rolls: [5]
    after: [steer 6]
    expect: "coins = (7, 4, 4)"
  a donkey steers for nothing, but not round the corner:
    during: take_turn(1)
    given: {"pitch[1]": Donkey, "coins[1]": 0}
    rolls: [6]
    legal: [steer 5, pass]
  a full cart takes no more:
    during: serve(1)
    given: {lane: 3, "pitch[1]": Dye_Vat, "crates[1]": 5}
    expect: crates[1] = 6
  crates sell at the lane's price, and better with a weighmaster:
    during: 1 chooses sell
    given: {lane: 5, "pitch[1]": Weighmaster, "crates[1]": 3}
    after: [sell]
    expect: ["coins[1] = 4 + 3 * 4", "crates[1] = 0"]
  hagglers lower a price, but not to nothing:
    during: 1 chooses buy or fetch
    given: {market: Egg_Basket Egg_Basket Knife_Grinder Pottery, "pitch[1]": Haggler Haggler, "coins[1]": 1}
    legal: [buy Egg_Basket, buy Knife_Grinder, fetch]
    expect: price(first(market), 1) = 1
  the press asks its owner, even in a rival's turn:
    during: take_turn(1)
    given: {"pitch[2]": Cider_Press, "crates[2]": 1}
    rolls: [3]
    after: [pass, press]
    actor: 1
    expect: ["coins[2] = 8", "crates[2] = 0"]
  puppets take only what the richest rival has:
    during: serve(1)
    given: {lane: 2, "pitch[1]": Puppet_Booth, "coins[2]": 0, "coins[3]": 1}
    expect: "coins = (5, 0, 0)"
  an event leaves the business still to do:
    during: 1 chooses buy or sell or fetch
    given: {market: Early_Cart}
    after: [buy Early_Cart]
    legal: [sell, fetch]
  a cloudburst takes what the rivals have, and no more:
    during: 1 chooses buy or fetch
    given: {market: Cloudburst, "crates[1]": 2, "crates[2]": 5, "crates[3]": 1, "coins[3]": 2}
    after: [buy Cloudburst]
    expect: ["crates = (2, 2, 0)", "coins = (3, 1, 0)"]
  a lucky dip can bring a dear card:
    during: 1 chooses buy or fetch
    given: {market: Lucky_Dip Cloudburst Donkey Clock_Tower, "coins[1]": 9}
    rolls: [Clock_Tower]
    after: [buy Lucky_Dip]
    scores: [6, 0, 0]
  the oldest card goes if nothing is bought:
    during: take_turn(1)
    given: {market: Fountain Loom Loom Loom Donkey}
    after: [pass, fetch]
    expect: [Fountain in discard, count(market) = 5]
  the better errand scores, with sights and coins:
    during: close
    given:
      "hand[1]": Stock_the_Larder Dress_the_Bride
      "pitch[1]": Egg_Basket Loom Dye_Vat Bunting
      "coins[1]": 11
      "hand[2]": Please_the_Mayor
      "hand[3]": Fit_Out_the_Inn
    scores: [17, 0, 0]
    winners: [1]
