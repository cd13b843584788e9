name: Teams that depend on the table
players: 2 to 6
teams: if count(players) >= 4 then 2 else count(players)
steps:
  game: |
    add 1 to score[team_of(1)]
examples:
  each for themselves:
    players: 3
    winners: [1]
    expect: count(teams) = 3 and members(3) = (3,) and partner_of(2) = 2
  two sides of three:
    players: 6
    winners: [1, 3, 5]
    expect: count(teams) = 2 and members(2) = (2, 4, 6)
