name: winter
state:
  hp: integer
triggers:
  bleed:
    while: hp > 0
    do: hp -= 1
# mend: do: => <1>\n    do:
# mend: do: => <2>\n    do:
