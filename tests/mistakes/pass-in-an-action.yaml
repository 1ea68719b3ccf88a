name: hunger
actions:
  forage: {do: pass 1 hour}
