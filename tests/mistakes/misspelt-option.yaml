name: winter
triggers:
  dawn: {every: 24 h, on_break: paused, do: say "Dawn"}
