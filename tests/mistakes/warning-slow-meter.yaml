name: winter
state:
  awake: {type: h, rate: 1}
triggers:
  yawn: {when: (awake as h) ^ 2 >= 256, do: say "Yawn"}
