# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: mixed/trek
title: A trek under two games' rules
text: >-
  Heat and cold from Fallout: Equestria, sleep and running from Tao of D&D, and rules that join
  them. Weather bad enough to roll against spoils sleep, and so does any armour. A character whom
  the weather has felled cannot act, and so stops running. The cold slows each action, and not the
  speed of a run.
credit: >-
  Joins rules from the Fallout: Equestria RPG Core Rulebook by Alex Georges to rules from Alexis
  Smolensk's Tao of D&D wiki (2018). The joining rules are this project's own.
extends: [foe/exposure, tao/sleep, tao/running]

add:
  gear.columns.armor:
    type: flag
    default: no
    text: Armour, in which nobody can rest.
    ruling: >-
      The book does not say what counts as armour for a sleeper. Here all barding and powered suits
      do, and so do the metal and zebra helmets. To let a zebra helmet be slept in, change
      `gear.rows.zebra helmet: {armor: no}`.

change:
  gear.rows.leather barding: {armor: yes}
  gear.rows.combat barding: {armor: yes}
  gear.rows.lined metal barding: {armor: yes}
  gear.rows.zebra barding: {armor: yes}
  gear.rows.metal barding: {armor: yes}
  gear.rows.metal helmet: {armor: yes}
  gear.rows.zebra helmet: {armor: yes}
  gear.rows.powered armor: {armor: yes}
  gear.rows.sealed powered armor: {armor: yes}

effects:
  exposed:
    when: is_cold or is_hot
    text: The weather is getting through.
    set: {insulated: no}

  in_armor:
    when: any(item.armor for item in wearing)
    text: Wearing armour.
    set: {armored: yes}

  felled:
    when: passed_out or unconscious
    text: Down, and unable to act.
    set: {can_act: no}
    ruling: >-
      `heal`, `drink` and `rouse` are things that a friend can do for the character, so they are
      never refused for this, or for sleep.

examples:
  a mild night is restful:
    steps:
      - do: sleep
      - pass: 6 h
    expect: {insulated: yes, armored: no, can_rest: yes, rested: yes}
  cold spoils sleep, until a robe keeps it out:
    given: {temperature: 5 °C}
    steps:
      - do: sleep
      - {pass: 1 h, dice: [50, 50]}
      - expect: {insulated: no, can_rest: no, slept: 0}
      - set: {wearing: [robe]}
      - pass: 1 h
    expect: {insulated: yes, slept: 1 h}
  heat spoils sleep, until there is shade:
    given: {temperature: 35 °C}
    steps:
      - expect: {insulated: no, can_rest: no}
      - set: {relief: yes}
    expect: {insulated: yes, can_rest: yes}
  barding is warm, and no good to sleep in:
    given: {temperature: 5 °C, wearing: [leather barding]}
    steps:
      - expect: {insulated: yes, armored: yes, can_rest: no}
      - set: {wearing: [duster, pith helmet, saddlebags]}
    expect: {insulated: yes, armored: no, can_rest: yes}
  five bardings, two helmets and two suits are armour:
    expect:
      count(item for item in gear if item.armor): 9
      sum(item.weight for item in gear if item.armor): 200 lb
  an item of one's own can be armour:
    given: {wearing: [{name: tyre vest, weight: 12 lb, armor: yes}]}
    expect: {armored: yes}
  the GM can still say that a character is armoured or exposed:
    given: {armored: yes, insulated: no}
    expect: {armored: yes, insulated: no}
  a runner who passes out in the cold stops, and stays stopped:
    given: {temperature: 0 °C, cold: 5}
    steps:
      - do: start_run
      - {pass: 40 min, dice: [60, 26]}
      - expect: {passed_out: yes, can_act: no, pace: stopped, distance: 22500 ft}
      - {do: start_run, refused: yes}
      - {do: sleep, refused: yes}
      - do: rouse
    expect: {can_act: yes, pace: stopped}
  heat stroke stops a runner, and a friend can still help:
    given: {temperature: 40 °C}
    steps:
      - do: start_run
      - set: {heat: 10}
      - expect: {unconscious: yes, can_act: no, pace: stopped}
      - {do: rehydrate, with: {amount: 1 cup}, refused: yes}
      - do: drink
      - set: {relief: yes}
    expect: {heat: 9, can_act: yes}
  a sleeper goes nowhere:
    steps:
      - do: start_run
      - do: sleep
      - expect: {pace: stopped}
      - {do: start_run, refused: yes}
      - {do: rehydrate, with: {amount: 1 cup}, refused: yes}
      - do: stop
      - pass: 1 h
    expect: {distance: 0, slept: 1 h}
