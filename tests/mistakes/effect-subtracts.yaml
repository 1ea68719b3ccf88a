name: winter
inputs:
  tired: flag
  agility: integer
effects:
  weary:
    when: tired
    subtract: {agility: 1}
