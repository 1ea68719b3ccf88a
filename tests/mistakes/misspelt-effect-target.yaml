name: winter
inputs:
  tired: flag
  agility: integer
effects:
  weary:
    when: tired
    add: {agilty: -1}
