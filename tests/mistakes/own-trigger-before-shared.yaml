name: winter
state:
  cold: integer
triggers:
  a: {shared: yes, every: 1 h, do: say "x"}
  b: {every: 1 h, before: a, do: cold += 1}
