name: temperatures

inputs:
  air: {type: °C, default: 10}
  oven: {type: F, default: 212}
  shelter: {type: Δ°C, default: 9 °F}
  draught: {type: delta_F, default: -9}
  sunny: {type: flag, default: no}

state:
  body: {type: °C, start: 37}

rules:
  felt: air
  bonus: {type: Δ°C, is: if sunny then 18 °F else 9 °F}

effects:
  basking: {when: sunny, add: {felt: 18 °F}}

actions:
  warm: {do: body += 1.8 °F}
  cool: {do: body -= 9 °F}
  freeze: {do: body = 32 °F}

examples:
  readings convert exactly:
    expect: {air: 50 °F, oven: 100 °C, -40 °C: -40 °F, 0 °F as °C: -160/9}
  the usual spellings:
    expect: {50 F: 10 C, 50 degF: 10 ℃, 23°F: -5C, 9 delta_F: 5 delta_C}
  differences convert without the offset:
    expect: {shelter: 5 Δ°C, draught: -5 Δ°C, shelter as °F: 9}
  reading minus reading is a difference:
    expect: {oven - air: 90 Δ°C, air - oven: -162 Δ°F}
  a difference moves a reading:
    expect: {air + shelter: 15 °C, air - shelter: 5 °C, shelter + air: 15 °C, air - 9 Δ°F: 5 °C}
  a literal right of plus is a difference:
    expect: {air + 9 °F: 15 °C, air + -9 °F: 5 °C}
  a literal as a factor or divisor is a difference:
    expect: {(oven - air) / 9 °F: 18, 2 * 9 °F: 10 Δ°C, 9 °F * 3: 15 Δ°C, 18 °F / 2: 5 Δ°C}
  a literal is a difference where the type is one:
    expect: {bonus: 5 Δ°C, shelter > 8 °F: yes, shelter > 9 °F: no}
  a literal in an add is a difference:
    given: {sunny: yes}
    expect: {felt: 20 °C}
  a literal that changes state is a difference:
    steps:
      - do: warm
      - expect: {body: 38 °C}
      - do: cool
    expect: {body: 33 °C}
  these places reach inward:
    expect:
      air + (9 °F): 15 °C
      air + (if sunny then 18 °F else 9 °F): 15 °C
      air + min(9 °F, 18 °F): 15 °C
      air + max(9 °F, 18 °F): 20 °C
      air + clamp(27 °F, 9 °F, 18 °F): 20 °C
  anywhere else a literal is a reading:
    steps: [do: freeze]
    expect:
      body: 0 °C
      air > 41 °F: yes
      max(air, 59 °F): 15 °C
      59 °F - air: 5 Δ°C
  how far above a temperature:
    expect: {(air as °C) - 5: 5}
  a reading is rounded on the scale of its step:
    expect: {"floor(air + 0.7 °C, 1 °C)": 10 °C, "floor(air + 0.7 °C, 1 °F)": 51 °F}
