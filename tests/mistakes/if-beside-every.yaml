name: hunger
state: {n: integer}
triggers:
  daily: {every: 1 day, if: n < 3, do: n += 1}
