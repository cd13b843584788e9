name: The 22 major arcana of the tarot
about: "Named and numbered as in the Rider-Waite deck."

tables:
  arcana: |
    major  number  title
    A0     0       Fool
    A1     1       Magician
    A2     2       High Priestess
    A3     3       Empress
    A4     4       Emperor
    A5     5       Hierophant
    A6     6       Lovers
    A7     7       Chariot
    A8     8       Strength
    A9     9       Hermit
    A10    10      Wheel of Fortune
    A11    11      Justice
    A12    12      Hanged Man
    A13    13      Death
    A14    14      Temperance
    A15    15      Devil
    A16    16      Tower
    A17    17      Star
    A18    18      Moon
    A19    19      Sun
    A20    20      Judgement
    A21    21      World

cards:
  majors:
    each: arcana
    name: "{title}"
    face:
      index: "{number}"
      emblem: "{major}"
      colour: purple
      shown_as:   # each trump's planet or sign of the zodiac
        major: {
          A0: ♅, A1: ☿, A2: ☽, A3: ♀, A4: ♈, A5: ♉, A6: ♊, A7: ♋, A8: ♌, A9: ♍, A10: ♃,
          A11: ♎, A12: ♆, A13: ♏, A14: ♐, A15: ♑, A16: ♂, A17: ♒, A18: ♓, A19: ☉, A20: ♇, A21: ♄}
