name: camp
text: The base of extends.yaml, and the rules of party.yaml.
show: hunger
stop_when: hunger >= 9
pause_when: [hunger == 3, hunger == 5]

units:
  bell: 30 min

inputs:
  appetite: {type: integer, default: 1}
  raining: {type: flag, default: no}

state:
  hunger: integer
  coins: integer
  awake: {type: h, rate: 1}
  trail: list of text

triggers:
  pang: {every: 2 bell, do: [hunger += appetite, trail += "pang"]}
  windfall: {when: appetite == 7, do: coins += d6}

actions:
  eat: {requires: hunger > 0, do: hunger = 0}
  gamble: {do: coins += d6}

examples:
  an example may have dice for its joining:
    given: {appetite: 7}
    dice: [4]
    expect: {coins: 4}
  expect is checked after the steps:
    expect: {hunger: 2}
    steps: {pass: 2 h}
  pause_when does not stop a scenario:
    steps: {pass: 6 h}
    expect: {hunger: 6}
  until stops the clock when it turns true:
    steps: {pass: 8 h, until: hunger >= 2}
    expect: {awake: 2 h}
  until may watch a meter:
    steps: {pass: 8 h, until: awake >= 100 s}
    expect: {awake: 100 s}
  an until that never comes lets all the time pass:
    steps: {pass: 2 h, until: raining}
    expect: {awake: 2 h}
  an until that holds already passes no time:
    steps: {pass: 2 h, until: hunger == 0}
    expect: {awake: 0 h}
  about compares at the digits written:
    steps: {pass: 40 min}
    expect: {awake: about 0.67 h, awake * 1: about 0.7 h, awake * 2: about 1 h, 2/3: about 67%}
  a step may carry a story, or be only one:
    steps: [text: Night falls., {pass: 1 h, text: An owl calls.}]
    expect: {awake: 1 h}
  a step may roll dice, and say what they give:
    steps: {roll: 2d6 + appetite, dice: [3, 4], gives: 8}
