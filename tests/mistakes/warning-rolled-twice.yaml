name: winter
state:
  hp: integer
  lost: integer
rules:
  damage: 2d6
actions:
  fall:
    do:
      - hp -= damage
      - lost += damage
