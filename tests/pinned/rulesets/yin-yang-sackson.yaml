extends: yin-yang.yaml
name: Yin-Yang with Sackson's deal
about: "Yin-Yang in which the hands vary, but the two sides hold equal power."

rulebook:
  deal: >
    Shuffle each level's eight cards, stack the four groups, and deal them two at a time. Each
    player shuffles their eight, unseen, and passes four to their partner. The dealer turns up and
    discards the last card received.

add:
  zones:
    group:
      about: "The cards of one level, while they are shuffled."
      seen_by: nobody
    packet:
      about: "A player's eight cards, not yet looked at."
      one_per: player
      seen_by: nobody
  examples:
    the defenders hold four cards of every level:
      expect: all(level in groups(card in hand[2] + hand[4] by card.level) where count(level) = 4)

steps:
  deal_cards: |
    for level in distinct(figure.level for figure in hierarchy):
      (card in deck where card.level = level) ⇒ group
      shuffle group
      group ⇒ deck
    deal deck to packet, 2 at a time, starting with pone
    for seat in players:
      shuffle packet[seat]
      bottom(packet[seat], 4) ⇒ hand[seat]
    for seat in players:
      packet[seat] ⇒ hand[left_of(seat, 2)]
