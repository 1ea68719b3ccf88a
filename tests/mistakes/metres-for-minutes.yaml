name: winter
triggers:
  shiver: {every: 30 m, do: say "Brr"}
