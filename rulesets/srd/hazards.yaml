# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: srd/hazards
title: Hazards for fifth edition
text: >-
  Extreme cold, extreme heat, frigid water and too long a day on the road each call for Constitution
  saves. Every failed save adds {levels_per_failure} to exhaustion, whose last level kills, and a
  long rest takes some away. Thirst is not covered, nor going on with a broken rest.
credit: >-
  This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of
  the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
ruling: >-
  The book gives no order for what falls due together. Here saves are rolled for cold, heat, frigid
  water and travel, in that order, and all before a rest ends. To end the rest before any save,
  change `long_rest.before: extreme_cold`.
show: [exhaustion, d20_modifier, speed, dead]
stop_when: dead

inputs:
  # ---- The character ----
  constitution: {type: integer, default: 10, min: 0, aliases: [CON]}
  save_proficiency: {type: integer, default: 0, text: What proficiency adds to Constitution saves.}
  speed: {type: ft, default: 30, min: 0}
  armor: {type: armors, default: none}
  resists_cold: {type: flag, default: no, text: Resistant or immune to cold damage.}
  resists_fire: {type: flag, default: no, text: Resistant or immune to fire damage.}
  cold_water_native: {type: flag, default: no, text: At home in icy water by nature.}

  # ---- Where it is, and what it is doing ----
  temperature: {type: °F, default: 70, text: The air around the character.}
  has_water: {type: flag, default: yes, text: There is water to drink.}
  in_frigid_water: {type: flag, default: no}
  traveling: {type: flag, default: no}
  resting: {type: flag, default: no}

state:
  time_traveled:
    type: h
    start: 0
    min: 0
    rate: 1
    while: traveling
    text: Time on the road since the last long rest.

tables:
  armors:
    text: Whether armour puts its wearer at a disadvantage against extreme heat.
    columns: {stifling: flag}
    rows:
      none: {stifling: no}
      light: {stifling: no}
      medium: {stifling: yes}
      heavy: {stifling: yes}

rules:
  # ---- Saves and exhaustion ----

  constitution_modifier: floor((constitution - 10) / 2)
  save_bonus: {is: constitution_modifier + save_proficiency, text: What is added to every save.}
  d20_modifier: {is: 0, text: "What exhaustion does to every d20 test, these saves included."}
  d20_per_level: {is: -2, text: What each level of exhaustion does to d20 tests.}
  speed_per_level: {is: -5 ft, text: What each level of exhaustion does to speed.}
  levels_per_failure: {is: 1, text: The exhaustion that a failed save brings.}
  dead: {is: no, text: The character dies at the last level of exhaustion.}

  # ---- Extreme cold ----

  extreme_cold_from: {is: 0 °F, text: Cold is extreme at this temperature or lower.}
  cold_interval: {is: 1 h, text: The time between saves against the cold.}
  cold_dc: {is: 10, text: The DC of a save against the cold.}

  # ---- Extreme heat ----

  extreme_heat_from: {is: 100 °F, text: Heat is extreme at this temperature or higher.}
  heat_interval: {is: 1 h, text: The time between saves against the heat.}
  first_heat_dc: {is: 5, text: The DC of the first save against the heat.}
  heat_dc_rise: {is: 1, text: What each further save adds to the DC.}
  heat_dc:
    text: The DC of the next save against the heat.
    is: first_heat_dc + heat_dc_rise * extreme_heat.count

  # ---- Frigid water ----

  free_time_in_water: {is: constitution * 1 min, text: How long frigid water does no harm.}
  frigid_water_interval: {is: 1 min, text: The time between saves after that.}
  frigid_water_dc: {is: 10, text: The DC of a save in frigid water.}

  # ---- Extended travel ----

  travel_day: {is: 8 h, text: The travel that a day allows without a save.}
  travel_interval: {is: 1 h, text: The time between saves after that.}
  base_travel_dc: {is: 10, text: "The DC of a save for travel, before the extra hours are added."}
  extra_hours:
    hidden: yes
    is: max(0, floor((time_traveled - travel_day) as h))
  travel_dc: {is: base_travel_dc + extra_hours, text: The DC of a save for travel.}

  # ---- The long rest ----

  long_rest_time: {is: 8 h, text: The unbroken rest that makes a long rest.}
  levels_per_rest: {is: 1, text: The exhaustion that a long rest removes.}
  time_between_rests: {is: 16 h, text: From the end of a long rest until the next can begin.}

  at_rest:
    hidden: yes
    is: resting and not traveling
    ruling: >-
      The book does not say whether a traveller can rest on the way. Here nobody rests while
      traveling. To let a passenger sleep in the wagon, change `at_rest: resting`.

effects:
  recently_rested:
    lasts: time_between_rests
    text: A long rest is over, and it is too soon to begin another.

tracks:
  exhaustion:
    text: Each level adds to those before it.
    levels:
      1-5:
        name: Exhausted
        text: Everything is harder. {add.d20_modifier} on d20 tests, and {-add.speed} slower.
        add: {d20_modifier: d20_per_level, speed: speed_per_level}
      6:
        name: Dead
        text: The body gives out.
        add: {d20_modifier: d20_per_level, speed: speed_per_level}
        set: {dead: yes}

checks:
  constitution_save:
    text: >-
      Roll, add the save bonus and take off the penalty for exhaustion. A total that reaches the DC
      passes. A natural roll has no special effect, however high or low. With disadvantage, roll
      another die, and the lower counts.
    given:
      dc: integer
      disadvantage: {type: flag, default: no}
    roll: if disadvantage then 2d20kl1 else d20
    target: dc - (save_bonus + d20_modifier)
    outcomes:
      success: roll >= target
      failure: otherwise

# Triggers that fall due in the same second happen in the order written here. A character who would
# pass automatically rolls no die.
triggers:
  extreme_cold:
    text: A save for every {cold_interval} spent in extreme cold.
    every: cold_interval
    while: temperature <= extreme_cold_from and not resists_cold
    check: constitution_save(cold_dc)
    then:
      failure: exhaustion += levels_per_failure
    ruling: >-
      The book does not say what happens when the cold ends, or the character comes to resist it.
      Here the time to the next save starts again. To have a break only pause that time, change
      `extreme_cold.on_break: pause`.

  extreme_heat:
    text: >-
      A save for every {heat_interval} in extreme heat without water, each harder than the last.
    every: heat_interval
    while: temperature >= extreme_heat_from and not has_water and not resists_fire
    check: constitution_save(heat_dc, disadvantage = armor.stifling)
    then:
      failure: exhaustion += levels_per_failure
    ruling: >-
      The book does not say what happens when the heat ends, or the character comes to resist it.
      Here the time and the DC start again. To keep the time and the DC through a break, change
      `extreme_heat.on_break: pause`.

  frigid_water:
    text: Once the free minutes are over, a save for every further {frigid_water_interval}.
    every: frigid_water_interval + (if frigid_water.count == 0 then free_time_in_water else 0)
    while: in_frigid_water and not resists_cold and not cold_water_native
    check: constitution_save(frigid_water_dc)
    then:
      failure: exhaustion += levels_per_failure
    ruling: >-
      The book does not say what leaving the water does, or coming to resist it. Here it gives the
      free minutes back. To keep the count through a break, change `frigid_water.on_break: pause`.

  extended_travel:
    text: >-
      A save for every {travel_interval} of travel past the first {travel_day}, each harder than
      the last.
    every: travel_interval
    while: traveling and time_traveled >= travel_day
    on_break: pause
    check: constitution_save(travel_dc)
    then:
      failure: exhaustion += levels_per_failure
    ruling: >-
      A halt only pauses a day's travel. Here that day is counted from the last long rest. To start
      a new day by the calendar as well, define the trigger
      `dawn: {every: 24 h, do: new_travel_day()}`.

  long_rest:
    text: A long rest removes some exhaustion, and starts a new day of travel.
    after: long_rest_time
    while: at_rest and not recently_rested
    do:
      - exhaustion -= levels_per_rest
      - recently_rested = yes
      - new_travel_day()

actions:
  new_travel_day:
    hidden: yes
    do:
      - time_traveled = 0
      - reset extended_travel

examples:
  # ---- Saves and exhaustion ----

  a mild day asks nothing:
    steps:
      - pass: 24 h
    expect: {constitution: 10, temperature: 70 °F, has_water: yes, armor: none, save_bonus: 0,
             exhaustion: 0, d20_modifier: 0, speed: 30 ft, dead: no}
  the save bonus rounds down, and adds proficiency:
    given: {constitution: 9}
    steps:
      - expect: {save_bonus: -1}
      - set: {constitution: 11}
      - expect: {save_bonus: 0}
      - set: {constitution: 15, save_proficiency: 3}
    expect: {save_bonus: +5}
  a save passes on a tie:
    given: {constitution: 14}
    steps:
      - {roll: constitution_save(10), dice: [8], gives: success}
      - {roll: constitution_save(10), dice: [7], gives: failure}
  a natural 1 or 20 is nothing special:
    steps:
      - {roll: constitution_save(1), dice: [1], gives: success}
      - {roll: constitution_save(21), dice: [20], gives: failure}
  with disadvantage the lower die counts:
    steps:
      - {roll: "constitution_save(10, yes)", dice: [20, 9], gives: failure}
      - {roll: "constitution_save(10, yes)", dice: [10, 11], gives: success}
  each level is −2 and −5 ft:
    given: {exhaustion: 1}
    steps:
      - expect: {d20_modifier: -2, speed: 25 ft}
      - set: {exhaustion: 5}
      - {roll: constitution_save(10), dice: [20], gives: success}
      - {roll: constitution_save(10), dice: [19], gives: failure}
    expect: {d20_modifier: -10, speed: 5 ft, save_bonus: 0, dead: no}
  speed stops at 0:
    given: {speed: 20 ft, exhaustion: 5}
    expect: {speed: 0}
  the sixth level kills, and the dead neither roll nor rest:
    given: {temperature: 0 °F}
    steps:
      - {pass: 6 h, dice: [1, 1, 1, 1, 1, 1]}
      - set: {resting: yes}
      - pass: 24 h
    expect: {exhaustion: 6, dead: yes, d20_modifier: -12, speed: 0}

  # ---- Extreme cold ----

  at 0 °F, DC 10 at the end of each hour:
    given: {temperature: 0 °F}
    steps:
      - pass: 59 min 59 s
      - {pass: 1 s, dice: [10]}
      - expect: {exhaustion: 0}
      - {pass: 1 h, dice: [9]}
      - {pass: 1 h, dice: [12]}
      - expect: {exhaustion: 1}
      - {pass: 1 h, dice: [11]}
    expect: {exhaustion: 2}
  just above 0 °F there is no save:
    given: {temperature: 0.1 °F}
    steps:
      - pass: 8 h
    expect: {exhaustion: 0}
  resisting cold spares the die, and starts the hour again:
    given: {temperature: -20 °F}
    steps:
      - pass: 50 min
      - set: {resists_cold: yes}
      - pass: 8 h
      - set: {resists_cold: no}
      - pass: 59 min 59 s
      - {pass: 1 s, dice: [9]}
    expect: {exhaustion: 1}

  # ---- Extreme heat ----

  at 100 °F without water, DC 5 and then 1 more each hour:
    given: {temperature: 100 °F, has_water: no}
    steps:
      - pass: 59 min 59 s
      - {pass: 1 s, dice: [5]}
      - {pass: 2 h, dice: [6, 7]}
      - expect: {exhaustion: 0}
      - {pass: 1 h, dice: [7]}
    expect: {exhaustion: 1}
  cooler air, water or resisting fire each spare the die:
    given: {temperature: 99.9 °F, has_water: no}
    steps:
      - pass: 2 h
      - set: {temperature: 120 °F, has_water: yes}
      - pass: 2 h
      - set: {has_water: no, resists_fire: yes}
      - pass: 2 h
    expect: {exhaustion: 0}
  medium and heavy armour roll the lower of two dice:
    given: {temperature: 100 °F, has_water: no, armor: light}
    steps:
      - {pass: 1 h, dice: [5]}
      - set: {armor: medium}
      - {pass: 1 h, dice: [6, 20]}
      - expect: {exhaustion: 0}
      - set: {armor: heavy}
      - {pass: 1 h, dice: [20, 6]}
    expect: {exhaustion: 1}
  a break from the heat starts the hour and the DC again:
    given: {temperature: 100 °F, has_water: no}
    steps:
      - {pass: 2 h 30 min, dice: [5, 6]}
      - set: {has_water: yes}
      - set: {has_water: no}
      - pass: 59 min 59 s
      - {pass: 1 s, dice: [5]}
    expect: {exhaustion: 0}

  # ---- Frigid water ----

  Constitution 12 first saves at the end of the thirteenth minute:
    given: {constitution: 12, in_frigid_water: yes}
    steps:
      - pass: 12 min 59 s
      - {pass: 1 s, dice: [9]}
      - pass: 59 s
      - expect: {exhaustion: 0}
      - {pass: 1 s, dice: [8]}
    expect: {exhaustion: 1}
  climbing out gives the free minutes back:
    given: {in_frigid_water: yes}
    steps:
      - {pass: 11 min 30 s, dice: [10]}
      - set: {in_frigid_water: no}
      - set: {in_frigid_water: yes}
      - pass: 10 min 59 s
      - {pass: 1 s, dice: [9]}
    expect: {exhaustion: 1}
  resisting cold or being born to the water spares the die:
    given: {in_frigid_water: yes, resists_cold: yes}
    steps:
      - pass: 1 h
      - set: {resists_cold: no, cold_water_native: yes}
      - pass: 1 h
    expect: {exhaustion: 0}

  # ---- Extended travel ----

  the ninth hour ends with DC 11, and the tenth with DC 12:
    given: {traveling: yes}
    steps:
      - pass: 8 h 59 min 59 s
      - {pass: 1 s, dice: [11]}
      - expect: {exhaustion: 0}
      - {pass: 1 h, dice: [11]}
    expect: {exhaustion: 1}
  a halt only pauses the day's travel:
    given: {traveling: yes}
    steps:
      - {pass: 9 h 30 min, dice: [11]}
      - set: {traveling: no}
      - pass: 24 h
      - set: {traveling: yes}
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [11]}
    expect: {exhaustion: 1}
  a long rest starts the day's travel again:
    given: {traveling: yes}
    steps:
      - {pass: 9 h 30 min, dice: [11]}
      - set: {traveling: no, resting: yes}
      - pass: 8 h
      - set: {traveling: yes, resting: no}
      - pass: 8 h 59 min 59 s
      - {pass: 1 s, dice: [11]}
    expect: {exhaustion: 0}

  # ---- The long rest ----

  eight hours of rest remove one level:
    given: {exhaustion: 3, resting: yes}
    steps:
      - pass: 7 h 59 min 59 s
      - expect: {exhaustion: 3}
      - pass: 1 s
    expect: {exhaustion: 2}
  the rest must be unbroken:
    given: {exhaustion: 1, resting: yes}
    steps:
      - pass: 7 h
      - set: {resting: no}
      - set: {resting: yes}
      - pass: 7 h 59 min 59 s
    expect: {exhaustion: 1}
  the next rest begins 16 hours after the last one ends:
    given: {exhaustion: 3, resting: yes}
    steps:
      - pass: 31 h 59 min 59 s
      - expect: {exhaustion: 2}
      - pass: 1 s
    expect: {exhaustion: 1}
  nobody rests while traveling:
    given: {exhaustion: 1, resting: yes, traveling: yes}
    steps:
      - pass: 8 h
    expect: {exhaustion: 1}

  # ---- In the same second ----

  travel comes after cold and frigid water:
    text: Only the save for travel fails. Rolled any sooner, its level would fail the others too.
    given: {traveling: yes}
    steps:
      - pass: 8 h
      - set: {temperature: 0 °F}
      - pass: 49 min
      - set: {in_frigid_water: yes}
      - {pass: 11 min, dice: [10, 10, 10]}
    expect: {exhaustion: 1}
  a save comes before the end of a rest:
    given: {exhaustion: 5, resting: yes}
    steps:
      - pass: 7 h
      - set: {temperature: 0 °F}
      - {pass: 1 h, dice: [19]}
    expect: {exhaustion: 6, dead: yes}
