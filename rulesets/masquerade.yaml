name: Masquerade
about: "Wear any mask you like at the ball, so long as nobody asks to see your feather."
players: 2 to 5
default_players: 4

rulebook:
  goal: >
    Have the best standing at midnight, after {rounds} turns each. Your standing is your favours,
    and the points of the Pearls in your hand.
  setup: >
    Lay the masks face up on the stand. Each guest takes {first_favours:favour} and is dealt
    {hand_size:card}. Then shuffle the Scandals into the deck.
  your turn: >
    Put your mask back on the stand. Then either wear a mask from the stand, or sit the dance out.
    Last, draw until you hold {hand_size:card}. When only the Scandals are left in the deck,
    shuffle the cloakroom into it.
  wearing a mask: >
    Lay any card face down on the tray, and claim that it is the feather of your mask. Unless you
    are caught or snubbed, you use the mask's power. The mask stays with you until your next turn,
    so nobody else can wear it, whatever feathers they hold.
  challenges: >
    Going round from your left, each guest may challenge you, and the first who does turns your
    card up. If it is the right feather, the challenger pays you {stake:favour}. If not, you pay
    the challenger as much, and the mask goes back unused. Either way the card ends in the
    cloakroom, and if nobody challenged, nobody learns what it was.
  snubs: >
    Next, each guest in turn may snub you with a Fan, which sends your mask back unused. Anyone
    else may snub a snub, and so on. A Fan is played face up: it cannot be bluffed.
  scandals: >
    If you draw a Scandal, show it, lose the favours that it says, and stop drawing. Then slip it
    back into the deck, under as many as {deepest:card}. Only you know where it lies.

options:
  rounds:
    about: "How many turns each guest has."
    default: 6
    at_least: 1
  hand_size:
    about: "How many cards a guest draws up to."
    default: 4
    at_least: 1
    at_most: 6
  first_favours:
    about: "The favours that each guest starts with."
    default: 4
    at_least: 0
  stake:
    about: "What the loser of a challenge pays the winner."
    default: 2
    at_least: 0
  deepest:
    about: "The most cards that a Scandal may be put under."
    default: 6
    at_least: 0

tables:
  masks:
    rows: |
      name,amount,text
      Peacock,3,Gain {amount:favour}.
      Swan,2,"Gain {amount:favour}. While you wear it, you cannot be charmed or robbed."
      Owl,2,"Gain {amount:favour}, and look at a guest's hand."
      Heron,2,Charm a guest out of {amount:favour}.
      Magpie,1,"Gain {amount:favour}, and rob a guest of a card at random."
      Cuckoo,,Use the power of a mask that another guest wears.
  trinkets:
    rows: |
      name,count,fits,points,amount,text
      Peacock Feather,5,Peacock,0,,
      Swan Feather,5,Swan,0,,
      Owl Feather,5,Owl,0,,
      Heron Feather,5,Heron,0,,
      Magpie Feather,5,Magpie,0,,
      Cuckoo Feather,5,Cuckoo,0,,
      Fan,6,,0,,"Snub a mask, or another Fan."
      Pearl,6,,2,,Worth {points:point} in your hand at midnight.
      Scandal,2,,0,2,"Lose {amount:favour}, and slip this back into the deck."

cards:
  disguises: {each: masks, start_in: stand}
  playing_cards: {each: trinkets, copies: count, alike: true}

zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner, shown_in_order: [name]}
  stand: {about: "The masks that nobody wears.", seen_by: everyone}
  costume: {about: "A guest's mask.", one_per: player, seen_by: everyone}
  tray: {about: "The card that is claimed to be a feather.", seen_by: nobody}
  cloakroom: {about: "The cards that have been played.", seen_by: nobody}
  wings: {about: "Where the Scandals wait during the deal.", seen_by: everyone}

state:
  favours: {type: number, one_per: player, start: first_favours, at_least: 0, told: favour}
  round: number

score: favours[seat] + sum(card.points for card in hand[seat])

terms:
  others(seat): (players starting after seat) - seat
  unguarded(seat): not any(mask.guards for mask in costume[seat])
  mask_of(seat): if costume[seat] is empty then "no mask" else top(costume[seat]).name

moments:
  power(seat): {about: "A guest uses this mask.", type: steps}
  guards: {about: "Whether its wearer is safe from other masks.", type: truth}
  drawn(seat): {about: "A guest has just drawn this card.", type: steps}
  snubs: {about: "Whether it can be played to snub.", type: truth}

effects:
  Peacock:
    power: add card.amount to favours[seat]
  Swan:
    power: add card.amount to favours[seat]
    guards: true
  Owl:
    power: |
      add card.amount to favours[seat]
      seat chooses watch
  Heron:
    power: seat chooses charm(card.amount) if able
  Magpie:
    power: |
      add card.amount to favours[seat]
      seat chooses rob if able
  Cuckoo:
    power: seat chooses mimic if able
  Fan:
    snubs: true
  Pearl: {}   # the score counts its points
  Scandal:
    drawn: |
      show card
      say "{seat} has drawn a Scandal!"
      subtract card.amount from favours[seat]
      seat chooses slip(card)
      leave draw_up

depths:
  power: 2       # the Cuckoo's, and the one that it mimics
  unopposed: 7   # the mask, and each of the Fans

actions:
  wear:
    about: "Take a mask from the stand, and lay a card face down as its feather."
    pick:
      mask: stand
      with: hand[player]
    say: "{player} wears the {mask}, and lays a card face down."
    do: |
      mask ⇒ costume[player], with ⇒ tray
      if believed(player) and unopposed(player): do mask.power(player)
      else: mask ⇒ stand
      tray ⇒ cloakroom

  sit_out:
    about: "Wear no mask, and gain a favour."
    say: "{player} sits this dance out."
    do: add 1 to favours[player]

  challenge(wearer):
    about: "Ask to see the feather."
    say: "{player} challenges {wearer}."
    do: show top(tray)

  snub(target):
    about: "Play a Fan to undo a mask, or another Fan."
    pick:
      card: hand[player]
    requires:
      fan:
        about: "Only a Fan can snub."
        rule: card.snubs
        say: "Only a Fan can snub."
    say: "{player} snubs {target} with a {card}."
    do: |
      show card
      card ⇒ cloakroom

  watch:
    about: "For the Owl: look at the cards that a guest holds now."
    pick:
      guest: others(player)
    say: "{player} looks at the hand of {guest}."
    do: show cards_in(hand[guest]) to player

  charm(amount):
    about: "For the Heron: take favours from a guest."
    pick:
      guest: others(player)
    requires:
      unguarded:
        about: "The guest must not wear the Swan."
        rule: unguarded(guest)
        say: "The Swan guards {guest}."
    say: "{player} charms {guest}."
    do: pay(guest, player, amount)

  rob:
    about: "For the Magpie: take a card at random from a guest's hand."
    pick:
      guest: others(player)
    requires:
      unguarded:
        about: "The guest must not wear the Swan."
        rule: unguarded(guest)
        say: "The Swan guards {guest}."
      has_cards:
        about: "The guest must hold a card."
        rule: hand[guest] is not empty
        say: "There is no card to take from {guest}."
    say: "{player} robs {guest}."
    do: |
      roll loot from hand[guest]
      loot ⇒ hand[player]

  mimic:
    about: "For the Cuckoo: use the power of a mask that another guest wears."
    pick:
      mask: cards_in(costume[guest] for guest in others(player))
    say: "{player} mimics the {mask}."
    do: do mask.power(player)

  slip(scandal):
    about: "Put a Scandal back under so many cards of the deck, in secret."
    pick:
      depth: 0 to min(deepest, count(deck))
    seen_by: owner
    say: "{player} slips the Scandal back into the deck."
    do: scandal ⇒ deck under depth

steps:
  game: |
    (card in deck where card = Scandal) ⇒ wings
    shuffle deck
    deal hand_size from deck to hand
    wings ⇒ deck
    shuffle deck
    repeat rounds:
      add 1 to round
      for seat in players: take_turn(seat)
    for seat in players: show hand[seat] to everyone
    end "Midnight strikes, and the masks come off." won by highest score

  take_turn(seat): |
    costume[seat] ⇒ stand
    seat chooses wear or sit_out
    draw_up(seat)

  believed(seat): |
    if first rival of others(seat) may challenge(seat):
      if top(tray).fits != top(costume[seat]).name:
        say "A bluff: it is the {top(tray)}."
        pay(seat, rival, stake)
        give false
      say "It is indeed the {top(tray)}."
      pay(rival, seat, stake)
    give true

  unopposed(seat): |
    if first rival of others(seat) may snub(seat): give not unopposed(rival)
    give true

  pay(payer, payee, amount): |
    let paid be min(amount, favours[payer])
    subtract paid from favours[payer]
    add paid to favours[payee]

  draw_up(seat): |
    while count(hand[seat]) < hand_size:
      if all(card = Scandal for card in deck):
        cloakroom ⇒ deck
        shuffle deck
      let card be top(deck)
      card ⇒ hand[seat]
      do card.drawn(seat)

display:
  ball: "Round {round} of {rounds}    Deck: {deck:card}    Stand: {stand}"
  claim:
    when: tray is not empty
    text: "On the tray: {tray}"
  guests:
    for: seat in players
    text: "  {seat} {favours[seat]:favour:>11}  {mask_of(seat):8} {hand[seat]}"

invariants:
  one_mask_each: all(count(costume[seat]) <= 1 for seat in players)
  one_claim_at_a_time: count(tray) <= 1
  no_scandal_is_played: Scandal not in cloakroom

estimate: score[seat] + count(card in hand[seat] where card.snubs)

bots:
  honest:
    about: "Never bluffs or challenges, and snubs whenever it can."
    prefer:
      wear: if with.fits = mask.name then 2 else -1
      snub: 1
      pass: 0.5

examples:
  a bluff that nobody challenges works, and stays a secret:
    players: 3
    during: 1 chooses wear
    given: {"hand[1]": Pearl}
    after: [wear Peacock with Pearl, pass, pass]
    expect: "favours[1] = 7"
    hidden: {2: Pearl, 3: Pearl}
  a bluff that is caught pays the challenger, and does nothing:
    players: 3
    during: 1 chooses wear
    given: {"hand[1]": Pearl}
    after: [wear Peacock with Pearl, pass, challenge]
    expect: ["favours = (2, 4, 6)", Peacock in stand]
  a wrong challenge pays the wearer, who goes on:
    players: 3
    during: 1 chooses wear
    given: {"hand[1]": Peacock_Feather}
    after: [wear Peacock, challenge]
    expect: "favours = (9, 2, 4)"
  a mask that is worn is not to be had:
    during: take_turn(1)
    given: {"hand[1]": Owl_Feather, "costume[1]": Swan, "costume[2]": Owl}
    allowed: [wear Swan with Owl_Feather]
    refused: [wear Owl with Owl_Feather]
  a guest with no Fan is asked all the same:
    players: 2
    during: 1 chooses wear
    given: {"hand[1]": Pearl, "hand[2]": Pearl}
    after: [wear Peacock, pass]
    actor: 2
    legal: [pass]
  a snub undoes a mask:
    players: 2
    during: 1 chooses wear
    given: {"hand[1]": Pearl, "hand[2]": Fan}
    after: [wear Peacock, pass, snub Fan]
    expect: ["favours[1] = 4", Peacock in stand]
  a snub can be snubbed:
    players: 2
    during: 1 chooses wear
    given: {"hand[1]": Pearl Fan, "hand[2]": Fan}
    after: [wear Peacock with Pearl, pass, snub Fan, snub Fan]
    expect: "favours[1] = 7"
  only the two of them see what the Magpie takes:
    players: 3
    during: do Magpie.power(1)
    given: {"hand[2]": Fan Pearl}
    rolls: [Pearl]
    after: [rob 2]
    expect: Pearl in hand[1]
    hidden: {3: Pearl}
  the Swan guards its wearer:
    players: 3
    during: do Heron.power(1)
    given: {"costume[2]": Swan}
    legal: [charm 3]
  the Cuckoo borrows a power:
    players: 2
    during: do Cuckoo.power(1)
    given: {"costume[2]": Heron}
    after: [mimic Heron, charm 2]
    expect: "favours = (6, 2)"
  a Scandal ends the drawing, and lies in wait:
    players: 2
    during: draw_up(1)
    given: {deck: Fan Pearl Scandal}
    after: [slip 1]
    expect: ["favours[1] = 2", "hand[1] is empty", "first(top(deck, 2)) = Scandal"]
    hidden: {2: Scandal}
