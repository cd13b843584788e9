name: Compare and change rules
players: 1
uses: ../little-deck.yaml
tables:
  places: |
    place  left  power
    1      2     3/5
    2      1     7/0
zones:
  deck: {seen_by: nobody}
  discard: {seen_by: everyone}
  pile: {one_per: places, seen_by: everyone}
state:
  token: {type: places, start: 1}
  drawn: {type: card, start: B3}
  case: number
  held: truth
notation:
  prefixes:
    "@": {typed: here, place: token}
    ←: {typed: left, place: token.left}
    $: {typed: drawn, means: drawn}
  symbols:
    ♥: {typed: cups, also: [♡], means: "pile[place]"}
    ×: {typed: away, means: discard}
  sides: side * 10
rule_fields: {direction: value, move: changes, stay: changes}
rules:
  best:
    when: case = 1
    compare: $♥ > Max(←♥)
    direction: ←
    move: Max(←♥)⇒×, $♥⇒(←♡)
    stay: Min(←♥)⇒×
  needed:
    when: case = 2
    compare: $♥ > Sum(←♥!)
    move: Sum(←♥)⇒×
  right:
    when: case = 3
    compare: $♥ > Suitable(@♥!)
    move: Suitable(@♥)⇒×
  on_the_left:
    when: case = 4
    compare: Suitable(@♥) + Sum(←♥) >= $♥ - 20
    move: Min(Suitable(@♥))⇒(←♥), Min(Suitable(@♥))⇒×
  typed:
    when: case = 5
    compare: drawn(cups) > Max(left(cups))
    direction: left
    move: drawn(cups) => left(cups), here(cups) => away
  sure:
    when: case in (6, 1)
    compare: always
  silent:
    when: case = 7
    stay: $♥⇒×
steps:
  game: |
    let rule be matching_rule
    if rule = none: leave game
    set held to rule.compare
    if held: do rule.move
    else: do rule.stay
examples:
  symbols work in any expression:
    given: {"pile[2]": R1}
    expect:
      - ←♥ = pile[2] and left(cups) = pile[2] and @♡ = pile[1] and × = discard and $♥ = B3 and ← = 2
      - token[power/] = 30 and token[/power] = 50
  no rule matches: {expect: matching_rule = none}
  the first rule that matches, and Max takes the card that has lain longest:
    given: {case: 1, "pile[2]": R1 B2 R2}
    expect: held and discard = (B2,) and pile[2] = (R1, R2, B3) and matching_rule.direction = 2
  a tie fails, and Min takes the card that has lain longest:
    given: {case: 1, "pile[2]": R3 B1 R1}
    expect: not held and discard = (B1,)
  an empty pile counts 0 and moves nothing:
    given: {case: 1}
    expect: held and discard is empty
  Sum moves all the cards:
    given: {case: 2, "pile[2]": R1 B1}
    expect: held and discard = (R1, B1)
  a needed pile that is empty fails:
    given: {case: 2}
    expect: not held and matching_rule.direction = none and matching_rule.stay = none and matching_rule.move != none
  Suitable on the right:
    given: {case: 3, "pile[1]": R2 R4 R3 R1}
    expect: held and discard = (R2, R1)
  nothing is suitable:
    given: {case: 3, "pile[1]": R4}
    expect: not held
  Suitable of a needed pile that is empty:
    given: {case: 3}
    expect: not held
  Suitable on the left is settled as the changes begin:
    given: {case: 4, drawn: B4, "pile[1]": R3 R1 R2}
    expect: held and pile[2] = (R2,) and discard = (R3,)
  Suitable of an empty pile counts 0:
    given: {case: 4, drawn: B2}
    expect: held
  keyboard spellings:
    given: {case: 5, "pile[1]": R1}
    expect: held and pile[2] = (B3,) and discard = (R1,) and matching_rule.direction = 2
  always holds: {given: {case: 6}, expect: held}
  no compare does not hold:
    given: {case: 7}
    expect: not held and discard = (B3,)
