# A little of everything that the public interface shows.
name: Market
players: 2 to 3
uses: language/little-deck.yaml
options:
  rounds: {default: 1, at_least: 1, at_most: 9, unlimited: true}
  rate: {type: decimal, default: 1}
  open_hands: {default: false}
  style: {choices: [plain, fancy], default: plain}
zones:
  deck: {seen_by: nobody}
  stall: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
state:
  dealer: player
  offer: {type: number or none, one_per: player, seen_by: owner}
actions:
  bid:
    pick: {amount: 0 to 2}
    seen_by: owner
    do: set offer[player] to amount
  sell:
    pick: {card: "hand[player]"}
    requires:
      no_ones: {rule: card.rank != 1, say: "A one is worth nothing. Sell {allowed}."}
    do: |
      card ⇒ stall
      add rate to score[player]
  bury:
    pick: {cards: "2 of hand[player]"}
    do: cards ⇒ deck
  peek:
    do: show first(hand[player]) to left_of(player)
  close: {}
  spoil:
    do: add 1 / count(stall) to score[player]
steps:
  game: |
    repeat rounds:
      all cards ⇒ deck
      shuffle deck with reversals
      deal 2 from deck to hand
      if open_hands: show hand
      players choose bid at once
      for seat in players: seat chooses sell or bury or peek or spoil
      dealer chooses close
    end "The market closes." won by highest score
