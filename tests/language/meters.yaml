name: meters

inputs:
  walking: {type: flag, default: no}
  burning: {type: flag, default: no}
  pace: {type: mph, default: 3}

state:
  age: {type: h, rate: 1}
  walked: {type: mi, rate: speed, while: walking}
  oil: {type: fl oz, start: 4, min: 0, rate: -2 fl oz/h, while: burning}
  soot: {type: number, max: 3, rate: 1 / 10 min, while: burning and oil > 0}
  kettle: {type: °C, start: 20, max: 100, rate: 9 °F / 1 min, while: burning}
  dark_at: s
  arrived_at: s

rules:
  speed: pace

effects:
  footsore: {when: walked >= 6 mi, multiply: {speed: 1/3}}

triggers:
  dark: {when: oil == 0, do: dark_at = age}
  arrive: {when: walked * 2 - 1 mi >= 1 km, do: arrived_at = age}

actions:
  refill: {do: oil += 1 fl oz}

examples:
  a meter without a while always moves:
    steps: {pass: 90 min}
    expect: {age: 1.5 h, walked: 0}
  a meter moves only while its condition holds:
    steps:
      - set: {walking: yes}
      - pass: 20 min
      - set: {walking: no}
      - pass: 1 h
    expect: {walked: 1 mi}
  one second moves it exactly:
    given: {walking: yes}
    steps: {pass: 1 s}
    expect: {walked: 4.4 ft}
  the rate is read as it stands:
    given: {walking: yes}
    steps: [pass: 1 h, set: {pace: 2 mph}, pass: 30 min]
    expect: {walked: 4 mi}
  the rate changes in the middle of a pass:
    given: {walking: yes}
    steps: {pass: 5 h}
    expect: {walked: 9 mi}
  a meter stops at its bounds, and may be tested against one:
    given: {burning: yes}
    steps: {pass: 3 h}
    expect: {oil: 0, dark_at: 2 h, soot: 3, kettle: 100 °C}
  a meter builds up no debt past its bound:
    given: {burning: yes}
    steps: [pass: 3 h, do: refill, pass: 15 min]
    expect: {oil: 1/2 fl oz}
  a temperature moves by differences:
    given: {burning: yes}
    steps: {pass: 2 min}
    expect: {kettle: 30 °C}
  a comparison turns at the first whole second:
    text: Half of a mile and a kilometre is 1304.672 m, which takes 972.8 s at 1.34112 m/s.
    given: {walking: yes}
    steps: {pass: 1 h}
    expect: {arrived_at: 973 s}
  a century is skipped through:
    steps: {pass: 100 years}
    expect: {age: 876000 h}
