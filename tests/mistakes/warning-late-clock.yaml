name: winter
state:
  awake: {type: h, rate: 1}
triggers:
  yawn: {every: 1 h, while: awake > 16 h, do: say "Yawn"}
# mend: > => <1>
