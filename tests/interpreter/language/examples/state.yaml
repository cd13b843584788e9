name: State and terms
players: 2
uses: ../little-deck.yaml
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  column: {one_per: 3 to 5, seen_by: everyone}
state:
  total: number
  share: decimal
  lit: truth
  dealer: player
  phase: one of bidding, playing
  high: card or none
  target: zone
  said: word
  trump: suits or none
  call: number or suits or none
  either: number or word
  seen: list of card
  log: list of number
  rows: list of list of number
  chips: {type: number, one_per: player, start: 10}
  weight: {type: number, one_per: card, start: 1}
  wins: {type: number, one_per: suits}
  height: {type: number, one_per: 3 to 5}
terms:
  pone: left_of(dealer)
  twice(x): x + x
  four_times(x): twice(twice(x))
  minus(a, b): a - b
  flipped(a, b): minus(b, a)
  size(pile): count(pile)
  holding(seat): hand[seat]
  next_to(seat): left_of(seat)
  smaller(n): count(k in 1 to 5 where k < n)
  nested(n): sum(smaller(k + n) for k in 1 to smaller(n))
  guarded(card): card = none or card.rank = 1
  lazy(a, b): if a then 0 else b
  never_used(a, b): >
    a <= log and log > b and log = a and a in rows and log + a = b and (if lit then a else log) = log
    and top(a) = high and max(a) > 0 and a.suit = red and count(2 of a) = count(seen - a)
  distance(a): a + 100
  looks_like_code: ("v1_", "v2_", "S[20]", "key", "{{0}}")
  odd_word(n): item(("v1_", "v2_", "S[20]", "key"), n)
steps:
  game: say "Nothing happens."
  change: |
    set total to 5
    add 2 to total
    subtract 10 from total
    add 0.25 to share
    set lit to not lit
    set dealer to left_of(dealer)
    set phase to playing
    set high to top(deck)
    set target to hand[dealer]
    set said to "Hanged Man"
    set trump to high.suit
    set call to 3
    set either to "up"
    add 1 to chips[dealer]
    add R2 to weight[high]
    add 1 to wins[trump]
    set height[4] to 9
    add 1.5 to score[dealer]
  undo: |
    change
    reset total, share, lit, dealer, phase, high, trump, chips, weight, wins, height, score
  undo_one: |
    set chips[1] to 1
    set chips[2] to 2
    reset chips[pone]
  keep_lists: |
    set seen to deck
    let before be top(deck, 9)
    deck => hand[1]
    add count(before) to log
    add (1, 2, 1) to log
    subtract 1 from log
    subtract R1 from seen
    set rows to (log, 1 to 2)
    add 7 to log
  locals: |
    let n be 1
    let part be 0.0
    add 0.5 to part
    let card be R1
    let picked be (R1,)
    for k in 1 to 3:
      let square be k * k
      add square to n
      set card to item(deck, k + 1)
      add card to picked
      add card.rank * card.rank * card.value to log
    set total to n
    set share to part
    set seen to picked
  key_as_number: |
    let n be top(deck).rank
    add n.value to log
    add 5 to n
    add n to log
  by_value(n): |
    add 1 to total
    add n to log
  pass_on: by_value(total)
examples:
  starting values:
    expect:
      - total = 0 and share = 0 and not lit and dealer = 1 and phase = bidding and seen is empty
      - high = none and target = none and said = none and trump = none and call = none and either = none
      - chips = (10, 10) and weight[R1] = 1 and wins = (0, 0) and score = (0, 0)
  set, add and subtract:
    during: change
    expect:
      - total = -3 and share = 0.25 and lit and dealer = 2 and phase = playing
      - high = B4 and target = hand[2] and target.owner = 2 and said = "Hanged Man" and trump = black
      - call = 3 and call != red and either = "up" and either != 3
      - chips = (10, 11) and weight[B4] = 21 and weight[B3] = 1 and wins[black] = 1 and height = (0, 9, 0)
      - max(score) = 1.5
  reset:
    during: undo
    expect:
      - total = 0 and share = 0 and not lit and dealer = 1 and phase = bidding and high = none and trump = none
      - chips = (10, 10) and sum(weight) = 8 and wins = (0, 0) and height = (0, 0, 0) and score = (0, 0)
  reset for one player:
    during: undo_one
    expect: chips = (1, 10)
  a kept list does not follow its source:
    during: keep_lists
    expect: count(seen) = 7 and log = (8, 2, 7) and rows = ((8, 2), (1, 2))
  locals:
    during: locals
    expect: total = 15 and share = 0.5 and seen = (R1, R2, R3, R4) and log = (80, 270, 640)
  a local that starts as a key is still any number:
    during: key_as_number
    expect: log = (40, 9)
  a step gets its arguments as they were:
    during: pass_on
    expect: log = (0,) and total = 1
  two empty zones are not the same zone:
    expect: hand[1] != hand[2] and hand[dealer] = hand[1] and column[3].key = 3 and count(column) = 3
  terms:
    given: {total: 3, "hand[2]": R1 R2}
    expect:
      - pone = 2 and twice(4) = 8 and twice(total) = 6 and four_times(total + 1) = 16
      - twice(0.25) = 0.5 and twice(R1) = 20
      - minus(total, 1) = 2 and flipped(total, 1) = -2 and minus(1, minus(total, 1)) = -1
      - size(deck) = 6 and size(1 to total) = 3 and holding(2) = (R1, R2) and next_to(2) = 1
      - nested(total) = 7 and smaller(smaller(total)) = 1
      - guarded(high) and guarded(R1) and not guarded(top(deck))
      - (minus(a, b) for a in 1 to 2 for b in 1 to 2) = (0, -1, 1, 0)
      - lazy(true, total) = 0 and lazy(lit, total) = 3
  a term hides the built-in function of its name:
    expect: distance(1) = 101
  words that look like generated code stay words:
    given: {total: 3}
    expect:
      - odd_word(total) = "S[20]" and odd_word(dealer) = "v1_" and odd_word(pone) = "v2_"
      - count(distinct(looks_like_code)) = 5
