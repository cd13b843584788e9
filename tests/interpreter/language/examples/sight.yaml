name: Teams and who sees what
players: 4
teams: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  open: {seen_by: everyone}
  hand: {one_per: player, seen_by: owner}
  rack: {one_per: player, seen_by: team}
  kitty: {one_per: team, seen_by: owner}
  blind: {one_per: player, seen_by: nobody}
state:
  side: team
  bags: {type: number, one_per: team}
  dealer: {type: player, start: 4}
steps:
  game: say "Nothing happens."
  show_cards: |
    show R1
    show R2 to 2
    show R2 to 3
    show (R3, R4) to team_of(dealer)
    show B1 to (1, 2)
  show_then_move: |
    show (R1, R2, R3)
    R1 ⇒ hand[1]
    hide R2
  show_then_shuffle: |
    show R1
    shuffle deck
  show_zone: |
    show hand[1] to everyone
    R2 ⇒ hand[1]
    R3 ⇒ hand[1]
    R3 ⇒ deck
  hide_zone: |
    show_zone
    hide hand[1]
  shut_out: |
    show open to nobody only
    show blind[2] to owner
    show rack[1] to owner only
    show hand[3] to 4 only
  reopen: |
    shut_out
    hide open
  team_deal: deal 1 from deck to kitty, starting with dealer
  team_points: |
    add 5 to score[team_of(dealer)]
    add 1 to score[side]
    for team in teams: add team to bags[team]
    end "Done." won by team_of(dealer)
examples:
  zones:
    given: {open: R1, "hand[1]": R2, "rack[1]": R3, "kitty[2]": R4, "blind[1]": B1}
    seen: {1: R1 R2 R3, 2: R1 R4, 3: R3, 4: R4}
    hidden: {1: R4 B1 B2, 2: R2 R3, 3: R2 R4}
  cards are shown to all, a player, a team or a list:
    during: show_cards
    seen: {1: R1 B1, 2: R2 R3 R4 B1, 3: R2, 4: R1 R3}
    hidden: {1: R2 R3 R4, 3: R3 B1, 4: R2 B1}
    expect: R1.face_up and not R2.face_up
  until they move or are hidden:
    during: show_then_move
    hidden: {2: R1 R2}
    seen: {2: R3}
  or are shuffled:
    during: show_then_shuffle
    hidden: {1: R1}
  a shown zone shows what comes into it:
    during: show_zone
    given: {"hand[1]": R1}
    seen: {2: R1 R2}
    hidden: {2: R3}
  a hidden zone is seen as it was declared:
    during: hide_zone
    seen: {1: R2}
    hidden: {2: R2}
  only shuts out the others:
    during: shut_out
    given: {open: R1, "blind[2]": R2, "rack[1]": R3, "hand[3]": R4}
    seen: {1: R3, 2: R2, 4: R4}
    hidden: {1: R1 R2, 3: R3 R4}
  hide undoes that too:
    during: reopen
    given: {open: R1}
    seen: {1: R1}
  teams:
    expect:
      - teams = (1, 2) and side = 1 and team_of(3) = 1 and team_of(dealer) = 2
      - members(side) = (1, 3) and members(team_of(dealer)) = (2, 4)
      - partner_of(1) = 3 and partner_of(dealer) = 2
  a deal to teams starts with the seat's own:
    during: team_deal
    expect: kitty[2] = (B4,) and kitty[1] = (B3,)
  a team scores and wins together:
    during: team_points
    scores: [1, 5, 1, 5]
    winners: [2, 4]
    expect: bags = (1, 2) and score[side] = 1
