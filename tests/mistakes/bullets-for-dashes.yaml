name: winter
state:
  hp: integer
actions:
  rest:
    do:
      • hp += 1
      • say "You rest"
# mend: • => <1>
