name: winter
state:
  cold: integer
rules: {felt: cold}
actions:
  result: {given: {one: character}, do: one.felt = 3}
