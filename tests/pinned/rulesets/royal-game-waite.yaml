extends: royal-game-ryder.yaml
name: The Royal Game of Human Life, for the Rider-Waite deck
about: "The Royal Game with trumps and courts renamed by the usual correspondence."

tables:
  trumps:
    Adjustment: {title: Justice}
    Aeon: {title: Judgement}
    Fortune: {title: Wheel of Fortune}
  ranks:
    11: {called: Page}
    12: {called: Knight}
    14: {called: King}
