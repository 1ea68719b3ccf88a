name: hunger
state: {n: integer}
actions: {eat: {do: n += 1}, drink: {do: n += 1}}
examples:
  meal:
    steps:
      - do: [eat, drink]
