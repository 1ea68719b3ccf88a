# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/mild-winter
title: Mild winter
text: >-
  For a table that wants the cold to hurry the party along, and seldom to maim. Rolls come every
  {cold_interval}, and a critical failure moves the track no further than any other. Friends have
  {frostbite_time} to treat frostbite, and {hypothermia_time} for hypothermia. The heat is
  unchanged.
credit: This project's own house rule.
extends: foe/exposure

change:
  cold_interval: previous * 2
  frostbite_time: previous + 25 min
  hypothermia_time: previous + 25 min
  cold_roll.then.critical_failure:
    - if risks_frostbite then frostbite()
    - cold += levels_per_failure

examples:
  a roll comes every hour, and a critical failure is one level:
    given: {temperature: 0 °C}
    steps:
      - pass: 59 min 59 s
      - {pass: 1 s, dice: [100]}
    expect: {cold: 1, frostbitten: []}
  it still brings frostbite, with half an hour to treat it:
    given: {temperature: 0 °C, cold: 4}
    steps:
      - {pass: 1 h, dice: [100, 7]}
      - pass: 29 min 59 s
      - expect: {cold: 5, frostbitten: [nose]}
      - pass: 1 s
    expect: {lost: [nose]}
  hypothermia takes half an hour to kill:
    given: {temperature: 0 °C, cold: 10}
    steps:
      - pass: 29 min 59 s
      - expect: {dead: no}
      - pass: 1 s
    expect: {dead: yes}
  the heat is unchanged:
    given: {temperature: 35 °C}
    steps:
      - {pass: 30 min, dice: [100]}
    expect: {heat: 3}
