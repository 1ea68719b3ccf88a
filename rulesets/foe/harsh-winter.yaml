# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/harsh-winter
title: Harsh winter
text: >-
  For a campaign in which the cold is the enemy. Rolls come every {cold_interval}, each degree of
  frost costs more, and it takes {warm_up_time} to warm up. The heat is unchanged.
credit: This project's own house rule.
extends: foe/exposure

# `previous` is whatever stood there before, so this stacks with other house rules.
change:
  cold_interval: previous * 2/3
  cold_modifier: previous * 2
  warm_up_time: previous * 2

examples:
  five below costs 20:
    given: {temperature: -5 °C}
    expect: {cold_modifier: -20}
  a roll comes every 20 minutes:
    given: {temperature: -5 °C}
    steps:
      - pass: 19 min 59 s
      - {pass: 1 s, dice: [30]}
      - expect: {cold: 0}
      - {pass: 20 min, dice: [31]}
    expect: {cold: 1}
  warming up takes an hour:
    given: {cold: 3}
    steps:
      - pass: 59 min 59 s
      - expect: {cold: 3}
      - pass: 1 s
    expect: {cold: 0}
  the heat is unchanged:
    given: {temperature: 45 °C}
    expect: {heat_modifier: -10, heat_interval: 30 min, cool_down_time: 30 min}
