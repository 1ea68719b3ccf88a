name: winter
state:
  hp: integer
triggers:
  collapse:
    when: hp = 0
    do: say "Down"
