name: Wrong resources
players: 2
tables:
  kinds:
    rows: |
      name,count,amount,text
      Penny,3,,Gain {amount}.  # error[bad-value]: nothing under "amount"
      Pound,3,2,Gain {name:coin}.  # error[bad-value]: is no number
cards:
  money: {each: kinds, copies: count, alike: true}
zones:
  deck: {seen_by: nobody}
state:
  n: number
  lit: {type: truth, at_most: 1}  # error[wrong-type]: "number" or "decimal"
  high: {type: card, told: coin}  # error[wrong-type]: told: true
  a: {type: number, at_least: 3, at_most: 2}  # error[bad-value]: is above "at_most"
  b: {type: number, start: 9, at_most: 2}  # error[bad-value]: "start" is above
  c: {type: number, at_most: n}  # error[wrong-place]: settled before play
score: n + score[seat]  # error[recursion]: uses itself
steps:
  game: |
    add 1 to score[1]  # error[wrong-place]: cannot be changed
    reset score  # error[wrong-place]: cannot be changed
    say "{lit:coin}"  # error[wrong-type]: a number is needed
    say "{n:or}"  # error[wrong-type]: a list is needed
    Penny ⇒ deck  # error[wrong-type]: where card = Penny
    top(deck) ⇒ deck under 2 at the bottom  # error[wrong-place]: not both
    top(deck) ⇒ deck under lit  # error[wrong-type]: a number is needed
