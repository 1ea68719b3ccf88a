name: winter
state:
  cold: integer
rules:
  result: party.cold
# mend: party.cold => <1>
