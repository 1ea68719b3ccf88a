# The rules of vigil.json. Neither file is ever edited: every release must open them as they are.
name: vigil
inputs:
  temperature: {type: °C, default: 10}
  grit: {type: integer, default: 2}
  kit: {type: list of gear, default: []}
  post: {type: [gate, tower], default: gate}
state:
  oil: {type: fl oz, start: 10, min: 0, rate: -1 fl oz/h}
  share: {type: number, start: 1}
  hoard: integer
  shivers: integer
  motto: text
tables:
  gear:
    columns: {weight: lb}
    rows:
      rope: {weight: 5}
effects:
  brave: {lasts: 1 h, add: {grit: 1}}
tracks:
  chill:
    levels:
      1-3: {add: {grit: -1}, do: shivers += 1}
triggers:
  bite:
    every: 45 min
    while: temperature < 0 °C
    do: if d6 > grit then chill += 1
actions:
  split: {do: share = share / 3}
