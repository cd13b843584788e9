extends: youscout.yaml
name: Youscout with the solid swap
about: "Youscout in which a balanced board can show an omen that tells you where to start."
options: {swap: solid}

examples:
  the swap keeps each place's orientation:
    options: {swap: memorial}
