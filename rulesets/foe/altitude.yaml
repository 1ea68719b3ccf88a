# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/altitude
title: Altitude
text: >-
  For mountains and cloud cities. Give the temperature in the lowlands and each character's
  `altitude`, and the air cools with the climb. High up it is thin as well, which makes cold and
  heat rolls harder and calls for more water. Races born to the heights breathe it easily.
credit: This project's own house rule.
extends: foe/exposure

change:
  show: [previous, altitude, temperature]

inputs:
  altitude: {type: m, default: 0, min: 0, text: Height above the lowlands.}
  acclimatized: {type: flag, default: no, text: The character has spent some days this high.}

tables:
  thin_air:
    text: What the air does to cold and heat rolls, and the extra drinks needed each day.
    key: m
    columns: {penalty: integer, drinks: integer}
    rows:
      below 2500: {penalty: 0, drinks: 0}
      from 2500: {penalty: -5, drinks: 1}
      from 4000: {penalty: -10, drinks: 1}
      from 5500: {penalty: -20, drinks: 2}

rules:
  cooling_per_km: {type: Δ°C, is: 6 °C, text: How much colder each kilometre of height is.}
  used_to_heights: {is: acclimatized or race.high_altitude or race.unaffected, hidden: yes}

effects:
  high_up:
    when: altitude > 0
    text: The air cools with the climb.
    add: {temperature: -cooling_per_km * (altitude as km)}

  short_of_breath:
    when: thin_air(altitude).penalty < 0 and not used_to_heights
    text: The air is thin, and every breath is work.
    add:
      cold_modifier: thin_air(altitude).penalty
      heat_modifier: thin_air(altitude).penalty
      water_needed: thin_air(altitude).drinks

examples:
  the lowlands are unchanged:
    expect: {temperature: 20 °C, cold_modifier: 0, heat_modifier: 0, water_needed: 4}
  a mild day is cold at 2500 m, where the air gets thin:
    given: {altitude: 2499 m}
    steps:
      - expect: {is_cold: no, short_of_breath: no}
      - set: {altitude: 2500 m}
    expect: {temperature: 5 °C, is_cold: yes, cold_modifier: -5, heat_modifier: -5, water_needed: 5}
  thin air adds to the penalty for frost:
    given: {altitude: 4000 m}
    steps:
      - expect: {temperature: -4 °C, cold_modifier: -18, water_needed: 5}
      - set: {altitude: 5500 m}
    expect: {temperature: -13 °C, cold_modifier: -46, water_needed: 6}
  a pegasus or an acclimatized pony feels only the cold:
    given: {race: pegasus, altitude: 4000 m}
    steps:
      - expect: {cold_modifier: -8, water_needed: 4}
      - set: {race: pony, acclimatized: yes}
    expect: {cold_modifier: -8, water_needed: 4}
