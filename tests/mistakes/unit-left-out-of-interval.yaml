name: winter
triggers:
  dawn: {every: 24, do: say "Dawn"}
