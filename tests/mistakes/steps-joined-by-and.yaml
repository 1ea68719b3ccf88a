name: hunger
state: {food: integer, eaten: integer}
actions:
  eat: {do: food -= 1 and eaten += 1}
