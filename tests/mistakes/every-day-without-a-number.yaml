name: hunger
state: {n: integer}
triggers:
  daily: {every: day, do: n += 1}
