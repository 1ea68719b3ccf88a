name: extends
extends: [./camp.yaml]
show: [faint, hunger]
stop_when: coins >= 6

rules:
  faint: hunger >= 4

effects:
  shivering: {when: raining, add: {appetite: 1}}

triggers:
  grumble: {every: 2 bell, do: trail += "grumble"}
  sniff: {every: 1 h, while: raining, before: pang, do: trail += "sniff"}

examples:
  it reads and alters what its base defines:
    given: {raining: yes}
    steps: {pass: 4 bell}
    expect: {hunger: 4, faint: yes}
  the triggers of a base come first, unless before says otherwise:
    given: {raining: yes}
    steps: {pass: 1 h}
    expect: {trail: [sniff, pang, grumble]}
  the stop_when of its base still holds:
    steps: {pass: 1 day}
    expect: {awake: 9 h}
  and so does its own:
    given: {coins: 6}
    steps: {pass: 1 day}
    expect: {awake: 0 h}
