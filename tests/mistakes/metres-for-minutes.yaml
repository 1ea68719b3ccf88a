name: winter
triggers:
  shiver: {every: 30 m, do: say "Brr"}
# mend: 30 m => 30 <2>
