# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: The couriers' crossing
text: >-
  Two couriers run medicine over the desert. The day is too hot for the pony, and the night too cold
  for the zebra. Barding costs dearly in the sun, and then keeps its wearer from resting.
rules: mixed/trek
starts: 18:00

party:
  Flint: {race: pony, END: 7, body_weight: 300 lb, wearing: [combat barding, saddlebags]}
  Nuru: {race: zebra, END: 6, body_weight: 260 lb, wearing: [saddlebags]}

steps:
  - text: Late afternoon, and 39 °C. They fill their canteens and run.
    set: {temperature: 39 °C}
  - do: start_run
  - pass: 1 h

  - text: The sun is going. They walk the last miles to a ruined pumping station.
    set: {temperature: 36 °C, pace: walking}
  - pass: 30 min

  - text: Night falls, and the heat goes with it. Flint sleeps in her barding, and Nuru in nothing.
    do: stop
  - set: {temperature: 8 °C}
  - do: sleep
    when: can_act
  - pass: 1 h
  - expect: {slept: 0}

  - text: Neither is getting any rest. Flint gives up her barding, and they dig out some old robes.
    set: {wearing: [heavy robes]}
  - pass: 6 h

  - text: They wake before dawn, rested, with the worst of the desert behind them.
    do: wake
    when: asleep
  - {do: shake_off, with: {points: 4 AP}, when: groggy}
  - pass: 1 round
  - {do: stand, when: posture is prone}
