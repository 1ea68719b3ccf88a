name: forage
state:
  food: integer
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
      - if find.meals > 1 then food += find.meals
# mend: if find.meals > 1 then food += find.meals => <1>\n      - if <2> > 1 then food += <2>
