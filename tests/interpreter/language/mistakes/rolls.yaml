name: Wrong rolls
players: 2
options:
  sides: {default: 6}
state:
  lit: truth
steps:
  game: |
    roll a from 6  # error[wrong-type]: a list is needed
    roll b from ()  # error[wrong-type]: has nothing to roll
    roll lit from 1 to 6  # error[wrong-type]: is a number
    roll c from 1 to 6, seen by lit  # error[wrong-type]: a player is needed
    roll d  # error[syntax]: from
    add random(1 to 6) to score[1]  # error[unknown-name]: roll die from 1 to 6
    for seat in players: roll seat from players  # error[wrong-place]: cannot be changed
