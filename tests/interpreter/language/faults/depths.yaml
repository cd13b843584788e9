name: Past the depth
players: 1
depths:
  endless: 3  # error[limit]: "endless" leads back to itself deeper than this
steps:
  game: endless
  endless: endless
