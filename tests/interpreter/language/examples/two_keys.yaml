name: Two keys
players: 4
teams: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  row: {one_per: [player, suits], seen_by: owner}
  shared: {one_per: [team, 1 to 2], seen_by: nobody}
  grid: {one_per: [1 to 2, 3 to 4], seen_by: everyone}
state:
  dealer: {type: player, start: 2}
  debt: {type: number, one_per: [player, player], start: 1}
  mark: {type: truth, one_per: [player, 1 to 2], seen_by: owner}
actions:
  lay:
    pick:
      to: row[player]
    do: top(deck) ⇒ to
steps:
  game: say "Nothing happens."
  sort_out: |
    for card in deck where card.rank <= 2: card ⇒ row[dealer][card.suit]
  share: |
    deal 1 from deck to shared[team_of(dealer)]
    show shared[2][1] to owner
  owe: |
    add 5 to debt[dealer][1]
    add 7 to debt[3][dealer]
    set mark[dealer][2] to true
  forgive: |
    owe
    reset debt[dealer], mark[2][2]
examples:
  the first key gives the owner, and the second the key:
    during: sort_out
    expect:
      - row[2][red] = (R1, R2) and row[2][black] = (B1, B2) and row[1][red] is empty
      - R1.owner = 2 and R1.zone.key = red and R1 in row[dealer] and R1 not in row[1]
      - count(row) = 8 and count(row[2]) = 2 and count(cards_in(row[dealer])) = 4
    seen: {2: R1 B2}
    hidden: {1: R1 B2, 4: R1}
  a team owns its zones:
    during: share
    expect: shared[2][1] = (B4,) and shared[2][2] = (B3,)
    seen: {2: B4, 4: B4}
    hidden: {1: B4, 2: B3}
  a grid is given by both keys:
    given: {"grid[2][3]": R1, "debt[1][4]": 9}
    expect: top(grid[2][3]) = R1 and grid[1][3] is empty and debt[1] = (1, 1, 1, 9)
  values are set one by one, and read by the row:
    during: owe
    expect: debt[2] = (6, 1, 1, 1) and debt[3][2] = 8 and sum(debt) = 28 and any(mark[dealer]) and not any(mark[1])
  a row is reset by itself:
    during: forgive
    expect: debt[2] = (1, 1, 1, 1) and debt[3][2] = 8 and not any(mark)
  a row's zones can be picked:
    during: 3 chooses lay
    after: [lay row 3 black]
    expect: row[3][black] = (B4,)
