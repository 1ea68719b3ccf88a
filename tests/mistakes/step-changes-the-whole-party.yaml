name: winter
state:
  cold: integer
actions:
  result: {do: party.cold += 1}
