name: winter
state:
  cold: integer
triggers:
  t: {every: 1 h, do: cold += 1}
actions:
  a: {given: {one: character}, do: reset one.t}
