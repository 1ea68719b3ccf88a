# No mistake here: this is the base of the house rules and scenarios in the folder above.
name: camp
inputs:
  temperature: {type: °C, default: 10}
  race: {type: races, default: elf}
  endurance: {type: integer, default: 5, min: 0, max: 12}
state:
  chill: integer
tables:
  races:
    columns: {coldest: °C}
    rows:
      elf: {coldest: 5}
      dwarf: {coldest: -5}
  omens: {roll: d2, type: text, rows: {1: a crow, 2: a wolf}}
rules:
  speed: 30 ft
  is_cold: temperature < race.coldest
triggers:
  cold_roll:
    every: 30 min
    while: is_cold
    do: if d12 > endurance then chill += 1
actions:
  rest: {do: chill = 0}
