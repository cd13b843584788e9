extends: royal-game.yaml
name: The Royal Game of Human Life, for the Ryder deck
about: "The Royal Game with the trumps renamed by its source's own table of substitutions."

tables:
  trumps:
    Magus: {title: Magician}
    Priestess: {title: High Priestess}
    Adjustment: {title: Last Judgement}
    Aeon: {title: Justice}
    Art: {title: Temperance}
    Hero: {title: Hierophant}
    Lust: {title: Strength}
    Universe: {title: World}
