name: hunger
state: {n: integer}
actions:
  forage: {takes: 1 hour, do: n += 1}
