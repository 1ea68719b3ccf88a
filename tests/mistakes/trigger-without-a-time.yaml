name: winter
state:
  hp: integer
triggers:
  bleed:
    while: hp > 0
    do: hp -= 1
