name: forage
tables:
  finds:
    roll: d2
    columns: {meals: integer}
    rows:
      1: {meals: d4}
      2: {meals: 0}
actions:
  forage:
    do:
      - let find = finds()
      - say "You find {find.meals} meals."
# mend: say "You find {find.meals} => <1>\n      - say "You find {<2>}
