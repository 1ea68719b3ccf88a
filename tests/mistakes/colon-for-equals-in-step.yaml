name: winter
state:
  hp: integer
actions:
  rest:
    do:
      - hp: 10
# mend: hp: 10 => <1>
