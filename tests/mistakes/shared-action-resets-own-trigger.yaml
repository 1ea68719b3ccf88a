name: winter
state:
  cold: integer
triggers:
  t: {every: 1 h, do: cold += 1}
actions:
  a: {shared: yes, do: reset t}
