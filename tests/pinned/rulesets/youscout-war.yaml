extends: youscout.yaml
name: Youscout with war replacement
about: "Youscout with the manual's experimental rule: a sword that carries you up starts a war."
options: {war: 3}

add:
  examples:
    a war offers transfers, and may be ended at once:
      during: wage_war
      given: {"pile[1]": H3}
      allowed: ["replace H3 to pile[4]", replace H3 to reserve, done]
      refused: [replace H3 to swords, "replace H3 to pile[1]"]
    only two transfers go to the reserve:
      during: wage_war
      given: {"pile[4]": D1 D2 D3}
      after: [replace D1 to reserve, replace D2 to reserve]
      refused: [replace D3 to reserve]
