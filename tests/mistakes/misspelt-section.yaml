name: winter
trigers:
  dawn: {every: 24 h, do: say "Dawn"}
