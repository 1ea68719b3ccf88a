name: winter
state:
  hp: integer
actions:
  hurt: {given: {low: integer, high: integer}, do: hp -= low + high}
  fall:
    do: [hurt(1, 2)]
