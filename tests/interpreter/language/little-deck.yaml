# R1..R4 and then B1..B4, so that B4 starts on top.
name: Eight cards
tables:
  suits: |
    suit   mark  warm
    red    R     true
    black  B     false
  ranks: |
    rank  value
    1     10
    2     20
    3     30
    4     40
cards:
  little:
    each: [suits, ranks]
    id: "{mark}{rank}"
    name: "{suit} {rank}"
