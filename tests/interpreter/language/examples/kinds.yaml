name: Kinds in a list
players: 1
tables:
  roles: |
    role
    Banker
    Envoy
    Thief
cards:
  court: {each: roles, copies: 2}
zones:
  deck: {seen_by: nobody}
  table: {seen_by: everyone}
state:
  blockers: list of roles
terms:
  is_among(card, some): card.role in some
steps:
  game: say "Nothing happens."
  offer(some): set blockers to some
  lay(some): some ⇒ table
examples:
  given to a step or a term, they are words where words are wanted:
    during: offer((Banker, Envoy))
    expect: ["blockers = (Banker, Envoy)", "is_among(Envoy_2, (Banker, Envoy))", "not is_among(Thief_2, (Banker, Envoy))"]
  and the first copies where cards are:
    during: lay((Banker, Thief))
    expect: [count(table) = 2, top(table).id = Thief]
