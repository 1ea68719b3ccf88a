# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/other-readings
title: The other readings
text: >-
  Wherever the book is unclear, foe/exposure takes a reading and names another. This takes the other
  every time. Play it as it is to see how much the readings matter, or copy the lines that your
  table agrees with into a house rule of your own.
credit: This project's own house rule.
extends: foe/exposure

change:
  # ---- The roll, and the races ----
  score_to_roll: without_penalties                  # penalties never make a roll harder
  whole_degrees: max(0, ceil(gap as Δ°C))           # part of a degree counts
  past_limit: gap > 0                               # exactly at a threshold is safe
  races.rows.ghoul: {unaffected: no}                # ghouls have a pony's range
  altitude_margin: 0                                # pegasi roll from their `coldest`

  # ---- Gear ----
  warmths.rows.sealed: {adds: 50 °C}                # a sealed suit covers the body too
  sealed_suit_cooling: 40 °C                        # and it works against heat
  gear.rows.metal helmet: {kind: accessory}
  gear.rows.duster: {warmth: full body}
  whole_figure: round(figure)                       # an item's figure goes to the nearest

  # ---- Cold ----
  felt_for_penalty: temperature                     # clothes only put off the rolls
  felt_for_recovery: temperature
  cold_roll.every: if cold_roll.count == 0 then 1 s else previous
  cold_roll.on_break: restart
  can_nod_off: yes                                  # levels 6 to 8 act on a sleeper
  sleepers_keep_rolling: no
  warming_up_wakes: no
  risks_frostbite: previous and cold not in [6, 7, 8]       # never twice from one roll
  healing_needs_warmth: no
  cold_after_rescue: 0

  # ---- Heat ----
  heat_margin: 4 °C                                 # a pony's penalty starts at 40 °C
  heat_roll.on_break: restart
  relief_cures: yes
  cold_places_cure: no
  a_pass_ends_piling: no
  heat_after_rescue: 0
  cool_down.before: death_from_heat                 # cooling alone can save a life
  water_for_sweating: water_factor                  # a hot day multiplies this too

examples:
  # ---- The roll, and the races ----

  lost Endurance does not make the next roll harder:
    given: {temperature: 36 °C, heat: 4}
    steps:
      - {pass: 30 min, dice: [50]}
    expect: {endurance: 4, heat: 4}
  part of a degree counts:
    given: {temperature: -0.1 °C}
    expect: {cold_modifier: -2}
  exactly at a threshold is safe:
    given: {temperature: 5 °C}
    steps:
      - expect: {is_cold: no, is_warm: yes}
      - set: {temperature: 35 °C}
    expect: {is_hot: no, is_cool: yes}
  a ghoul has a pony's range:
    given: {race: ghoul, temperature: 4 °C}
    steps:
      - expect: {is_cold: yes}
      - set: {temperature: 36 °C}
    expect: {is_hot: yes}
  a pegasus rolls below freezing:
    given: {race: pegasus, temperature: -1 °C}
    expect: {is_cold: yes}

  # ---- Gear ----

  a sealed suit is worth 50 degrees in the cold, and 40 in the heat:
    given: {temperature: 60 °C, wearing: [sealed powered armor]}
    expect: {worn_warmth: 50 Δ°C, felt_in_heat: 20 °C, is_hot: no}
  a metal helmet is an accessory, and a duster covers the body:
    given: {wearing: [duster]}
    expect: {heat_figure(metal_helmet): -5, worn_warmth: 10 Δ°C}
  half of 45 lb is 23:
    expect: {heat_figure(powered_armor): -23}

  # ---- Cold ----

  clothes do not ease the penalty:
    given: {temperature: -10 °C, wearing: [heavy robes]}
    expect: {cold_modifier: -20}
  clothes stop the rolls, and cure nothing:
    given: {temperature: 0 °C, wearing: [heavy robes], cold: 2}
    steps:
      - pass: 1 h
    expect: {is_cold: no, is_warm: no, cold: 2}
  the first roll comes on stepping outside:
    given: {temperature: 0 °C}
    steps:
      - {pass: 1 s, dice: [51]}
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [51]}
    expect: {cold: 2}
  and again after any break:
    given: {temperature: 0 °C}
    steps:
      - {pass: 10 min, dice: [50]}
      - set: {temperature: 20 °C}
      - set: {temperature: 0 °C}
      - {pass: 1 s, dice: [51]}
    expect: {cold: 1}
  a sleeper still eats at level 6:
    given: {cold: 5, passed_out: yes, food: 1}
    steps:
      - set: {cold: 6}
    expect: {food: 0}
  a sleeper stops rolling, and warmth does not wake one:
    given: {temperature: 0 °C, cold: 6, passed_out: yes}
    steps:
      - pass: 2 h
      - set: {temperature: 20 °C}
      - pass: 30 min
    expect: {cold: 0, passed_out: yes}
  a critical failure that reaches level 9 bites once:
    given: {temperature: 0 °C, cold: 6, stimulated: yes}
    steps:
      - {pass: 1 s, dice: [96, 7]}
    expect: {cold: 9, frostbitten: [nose]}
  healing works anywhere, and clears hypothermia altogether:
    given: {temperature: -20 °C, cold: 10, frostbitten: [nose]}
    steps:
      - do: heal
    expect: {cold: 0, frostbitten: []}

  # ---- Heat ----

  a pony's penalty starts at 40 °C:
    given: {temperature: 39 °C}
    steps:
      - expect: {heat_modifier: 0}
      - set: {temperature: 40 °C}
    expect: {heat_modifier: -2}
  a break starts the heat's clock again:
    given: {temperature: 36 °C}
    steps:
      - pass: 20 min
      - set: {relief: yes}
      - set: {relief: no}
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [51]}
    expect: {heat: 1}
  shade cures:
    given: {temperature: 45 °C, relief: yes, heat: 3}
    steps:
      - pass: 30 min
    expect: {heat: 0}
  a cold place does not:
    given: {temperature: 0 °C, wearing: [heavy robes], heat: 3}
    steps:
      - pass: 1 h
    expect: {is_cool: no, heat: 3}
  a pass does not stop the piling on of clothes:
    given: {heat: 9, piling_on_clothes: yes}
    steps:
      - {pass: 5 min, dice: [10, 10]}
    expect: {piling_on_clothes: yes}
  a rescue from heat stroke clears the track:
    given: {heat: 10}
    steps:
      - do: drink
    expect: {heat: 0}
  cooling alone saves a life:
    given: {heat: 10}
    steps:
      - pass: 30 min
    expect: {heat: 0, dead: no}
  a hot day multiplies the water for sweating too:
    given: {heat: 2, time_in_heat: 4 h}
    expect: {water_needed: 9}
