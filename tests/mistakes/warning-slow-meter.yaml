name: winter
state:
  awake: {type: h, rate: 1}
triggers:
  yawn: {when: floor(awake as h) >= 16, do: say "Yawn"}
