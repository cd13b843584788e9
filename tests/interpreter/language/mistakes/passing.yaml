name: Mistakes with moves at once, early exits and targets
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
state:
  life: {type: number, one_per: player}
  damage: {type: number, one_per: card}
moments:
  played: steps
effects:
  R1:
    played: leave effect  # error[unknown-name]: write "leave played"
actions:
  aim:
    pick:
      target: cards_in(deck) + players  # error[wrong-type]: an action for each
  wait:
    do: leave played  # error[wrong-place]: only its own lines
steps:
  game: |
    do R1.played
    1 chooses aim or wait
    leave wait  # error[wrong-place]: only its own lines
    for seat in players at once: seat chooses wait  # error[wrong-place]: players choose ACTION at once
    for seat in players at once: hand[seat] ⇒ deck under 1  # error[wrong-place]: only moves
    for seat in players at once: top(deck) ⇒ hand[seat]  # error[wrong-place]: the same cards
    for seat in players at once: hand[seat] ⇒ seat  # error[wrong-type]: a zone is needed
    for seat in players: add 1 to seat.life  # error[unknown-name]: write life[seat]
    for seat in players: seat.hand ⇒ deck  # error[unknown-name]: write hand[seat]
    1 chooses target from deck  # error[syntax]: under its "pick"
    reset damage[card] for card in deck  # error[syntax]: the loop comes first
    pass hand left  # error[syntax]: in players at once
    add 1 to R1.damage  # error[unknown-name]: write damage[R1]
    end "Over." won by highest life  # error[syntax]: life[seat] = max(life)
