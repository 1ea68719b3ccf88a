# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: tao/sleep
title: Tao of D&D, sleep
text: >-
  A character needs {sleep_needed} of restful sleep in each cycle of {cycle_length}, counted from
  entering play. It serves for the rest of that cycle and all of the next. Without it, rest heals
  no hit points, no spells come back, and the character suffers as on a forced march, by the game's
  own rule for that. Armour, discomfort, rain, heat, cold and noise each spoil that sleep. A
  character woken in the night is on the ground, unarmed and groggy, and pays action points to put
  each right. Whether a sleeper wakes, when roused or when conditions change, is the GM's to decide,
  and so are attacks on the helpless.
credit: >-
  From "Sleep" and "Rouse Sleeping Creatures" in Alexis Smolensk's Tao of D&D wiki (2018), retold
  in this project's words.
extends: tao/core
show: [asleep, slept, rested, can_heal, can_regain_spells, nights_missed, posture, armed, to_hit,
       ap_left]

inputs:
  needs_sleep: {type: flag, default: yes, text: Most creatures do.}
  sleeper: {type: sleepers, default: normal, text: How deeply the character sleeps.}
  armored: {type: flag, default: no, text: The character is wearing armour.}
  uncomfortable: {type: flag, default: no, text: It is wearing something else unfit to sleep in.}
  raining: {type: flag, default: no, text: Rain is falling on the camp.}
  sheltered: {type: flag, default: no, text: A roof or a tent keeps any rain off.}
  insulated: {type: flag, default: yes, text: Neither too hot nor too cold to rest.}
  noise: {type: dB, default: 30, text: How loud it is where the character lies.}
  in_chair: {type: flag, default: no, text: The character sleeps sitting up.}
  weapon_in_reach: {type: flag, default: yes, text: A weapon lies where the character can grab it.}

state:
  asleep:
    type: flag
    start: no
    text: >-
      Unless this cycle or the last had {sleep_needed} of restful sleep, rest heals no hit points
      and no spells come back. Whether a noise, the weather or a friend wakes the sleeper is the
      GM's to decide.
  armed: {type: flag, start: yes, text: A weapon is in hand.}
  posture: {type: postures, start: standing, text: "Standing, sitting or on the ground."}
  slept:
    type: h
    start: 0
    rate: 1
    while: sleeping_well
    text: Restful sleep so far in this cycle.
    ruling: >-
      The page does not say whether the hours must be unbroken. Here they need not be. To insist on
      unbroken sleep, define the trigger
      `broken_night: {when: not sleeping_well and not slept_enough, do: slept = 0}`.
  slept_last_cycle:
    hidden: yes
    type: flag
    start: no
    text: The last cycle had its full sleep.
  nights_missed: {type: integer, start: 0, min: 0, text: Cycles in a row without enough sleep.}
  shaken_off: {type: AP, start: 0, min: 0, text: The points put toward clearing a groggy head.}

tables:
  sleepers:
    text: What somebody else spends to wake a sleeper.
    columns: {to_rouse: AP}
    rows:
      light: {to_rouse: 1}
      normal: {to_rouse: 2}
      heavy: {to_rouse: 3}

  postures:
    text: What it costs to stand up.
    columns: {to_stand: AP}
    rows:
      standing: {to_stand: 0}
      sitting: {to_stand: 1}
      prone: {to_stand: 2}

rules:
  # ---- A night's sleep ----

  sleep_needed: {is: 6 h, text: The restful sleep needed in each cycle.}
  cycle_length: {is: 24 h, text: The time in which a character must find that sleep.}
  noise_limit: {is: 40 dB, text: The most noise that a character can rest through.}

  can_rest:
    text: Whether sleep would be restful. A character may sleep anyway, and gains nothing by it.
    is: yes

  sleeping_well: {is: asleep and can_rest, hidden: yes}
  slept_enough: {is: slept >= sleep_needed, hidden: yes}

  # ---- What it is good for ----

  rested:
    text: Sleep serves for what is left of its own cycle, and for all of the next.
    is: slept_enough or slept_last_cycle or not needs_sleep

  can_heal: {is: rested, text: Whether rest brings hit points back.}
  can_regain_spells: {is: rested, text: Whether spent spells come back.}

  # ---- Waking up ----

  rouse_cost: {is: sleeper.to_rouse, text: What somebody else spends to wake this character.}
  to_hit: {is: 0, text: The change to attack rolls.}
  groggy_penalty: {is: -2, text: What being groggy does to attack rolls.}
  grogginess: {is: 4 AP, text: The points that it takes to clear the head after waking.}
  still_to_shake_off: {is: grogginess - shaken_off, hidden: yes}

  shake_off_cost:
    hidden: yes
    given: {points: AP}
    is: points
    ruling: >-
      The page does not say whether the points that clear the head can do anything else. Here they
      cannot, so standing up and taking a weapon cost their own. To let points spent on other things
      be entered as shaking off sleep, change `shake_off_cost: 0 AP`.

  stand_cost: {is: posture.to_stand, text: What it costs to stand up from here.}
  weapon_cost: {is: 1 AP, text: "What it costs to take up a weapon, whatever its size."}

effects:
  # ---- What spoils sleep ----

  restless_in_armor:
    when: armored
    text: Nobody rests in armour.
    set: {can_rest: no}

  restless_in_discomfort:
    when: uncomfortable
    text: These are no clothes to sleep in.
    set: {can_rest: no}

  restless_in_rain:
    when: raining and not sheltered
    text: There is no rest in the open rain.
    set: {can_rest: no}

  restless_in_weather:
    when: not insulated
    text: Too cold or too hot to rest.
    set: {can_rest: no}

  restless_in_noise:
    when: noise > noise_limit
    text: Too loud to rest.
    set: {can_rest: no}

  # ---- What sleep does, and the lack of it ----

  helpless:
    when: asleep
    text: Asleep, and at the mercy of anyone who comes up quietly.
    set: {can_act: no}

  groggy:
    lasts: until removed
    text: Half awake, and clumsy with a weapon.
    add: {to_hit: groggy_penalty}

  # What these effects are is another page's rule.
  forced_march_effects:
    when: nights_missed > 0 and not rested
    text: Short of sleep, and suffering as on a forced march.

triggers:
  new_cycle:
    text: The night is counted as had or missed, and the count of hours starts again.
    every: cycle_length
    do:
      - if slept_enough or not needs_sleep then nights_missed = 0 else nights_missed += 1
      - slept_last_cycle = slept_enough
      - slept = 0
    ruling: >-
      Cycles run from when the character joins. Here the first is as long as the rest. To end the
      first cycle after 10 hours, change
      `new_cycle.every: if new_cycle.count == 0 then 10 h else previous`.

actions:
  sleep:
    text: Put the weapon down and go to sleep, in a chair or lying down.
    requires:
      - {is: not asleep, text: The character is asleep already.}
      - {is: can_act, text: The character cannot act.}
    do:
      - asleep = yes
      - armed = no
      - posture = if in_chair then sitting else prone

  wake:
    text: Wake up groggy, whether roused or not.
    requires: {is: asleep, text: The character is not asleep.}
    do:
      - asleep = no
      - groggy = yes
      - shaken_off = 0

  shake_off:
    text: Clearing a groggy head takes {grogginess}, paid all at once or a few at a time.
    given:
      points: {type: AP, default: 1}
    requires:
      - {is: can_act, text: The character cannot act.}
      - {is: groggy, text: The character is wide awake already.}
      - {is: points > 0, text: Shaking off sleep takes some action points.}
      - {is: points <= still_to_shake_off, text: That is more points than are still needed.}
      - {is: shake_off_cost(points) <= ap_left, text: Too few action points are left this round.}
    do:
      - ap_left -= shake_off_cost(points)
      - if: points < still_to_shake_off
        then: shaken_off += points
        else: [groggy = no, shaken_off = 0]

  stand:
    text: Get up from the ground or from a chair.
    requires:
      - {is: can_act, text: The character cannot act.}
      - {is: posture is not standing, text: The character is standing already.}
      - {is: stand_cost <= ap_left, text: Too few action points are left this round.}
    do:
      - ap_left -= stand_cost
      - posture = standing

  take_weapon:
    text: Pick up a weapon that lies within reach, for {weapon_cost}.
    requires:
      - {is: can_act, text: The character cannot act.}
      - {is: not armed, text: The character is armed already.}
      - {is: weapon_in_reach, text: No weapon is within reach.}
      - {is: weapon_cost <= ap_left, text: Too few action points are left this round.}
    do:
      - ap_left -= weapon_cost
      - armed = yes

examples:
  # ---- A night's sleep ----

  a character starts awake, armed and standing:
    expect: {asleep: no, armed: yes, posture: standing, groggy: no, helpless: no, to_hit: 0,
             can_act: yes, can_rest: yes, noise: 30 dB, slept: 0, rested: no, nights_missed: 0,
             forced_march_effects: no}
  six hours bring healing and spells:
    steps:
      - do: sleep
      - pass: 5 h 59 min 59 s
      - expect: {rested: no, can_heal: no, can_regain_spells: no}
      - pass: 1 s
    expect: {slept: 6 h, rested: yes, can_heal: yes, can_regain_spells: yes}
  the hours need not be unbroken:
    steps:
      - do: sleep
      - pass: 4 h
      - do: wake
      - pass: 3 h
      - expect: {slept: 4 h}
      - do: sleep
      - pass: 2 h
    expect: {slept: 6 h, rested: yes}
  a night's sleep serves all through the next cycle:
    steps:
      - do: sleep
      - pass: 6 h
      - do: wake
      - pass: 18 h
      - expect: {slept: 0, rested: yes, nights_missed: 0}
      - pass: 23 h 59 min 59 s
      - expect: {rested: yes, nights_missed: 0, forced_march_effects: no}
      - pass: 1 s
    expect: {rested: no, nights_missed: 1, forced_march_effects: yes}
  sleep that ends with the cycle counts:
    steps:
      - pass: 18 h
      - do: sleep
      - pass: 6 h
    expect: {slept: 0, rested: yes, nights_missed: 0}
  a second short is a night missed, and nothing carries over:
    steps:
      - pass: 18 h 1 s
      - do: sleep
      - pass: 6 h
    expect: {slept: 1 s, rested: no, nights_missed: 1}
  missed nights add up, and one good night clears them:
    steps:
      - pass: 48 h
      - expect: {nights_missed: 2, forced_march_effects: yes}
      - do: sleep
      - pass: 6 h
      - expect: {nights_missed: 2, forced_march_effects: no}
      - pass: 18 h
    expect: {nights_missed: 0}
  a creature that needs no sleep is always rested:
    given: {needs_sleep: no}
    steps:
      - expect: {rested: yes, can_heal: yes, can_regain_spells: yes}
      - pass: 72 h
    expect: {rested: yes, nights_missed: 0, forced_march_effects: no}

  # ---- What spoils it ----

  sleep in armour counts for nothing:
    given: {armored: yes}
    steps:
      - do: sleep
      - pass: 8 h
    expect: {asleep: yes, can_rest: no, restless_in_armor: yes, slept: 0, rested: no}
  uncomfortable clothes spoil sleep:
    given: {uncomfortable: yes}
    expect: {can_rest: no, restless_in_discomfort: yes}
  rain spoils only the hours spent out in it:
    given: {raining: yes}
    steps:
      - do: sleep
      - pass: 2 h
      - expect: {can_rest: no, restless_in_rain: yes}
      - set: {sheltered: yes}
      - pass: 3 h
    expect: {can_rest: yes, slept: 3 h}
  heat or cold spoils sleep:
    given: {insulated: no}
    expect: {can_rest: no, restless_in_weather: yes}
  40 dB is quiet enough, and no more is:
    given: {noise: 40 dB}
    steps:
      - expect: {can_rest: yes}
      - set: {noise: 40.1 dB}
    expect: {can_rest: no, restless_in_noise: yes}

  # ---- Asleep ----

  a sleeper is prone, unarmed and helpless, and can only wake:
    steps:
      - do: sleep
      - expect: {asleep: yes, posture: prone, armed: no, helpless: yes, can_act: no}
      - {do: sleep, refused: yes}
      - {do: stand, refused: yes}
      - {do: take_weapon, refused: yes}
      - {do: shake_off, refused: yes}
      - do: wake
    expect: {asleep: no, helpless: no, can_act: yes, groggy: yes, to_hit: -2, ap_left: 5 AP}
  rousing costs 1, 2 or 3 AP:
    steps:
      - expect: {rouse_cost: 2 AP}
      - set: {sleeper: light}
      - expect: {rouse_cost: 1 AP}
      - set: {sleeper: heavy}
    expect: {rouse_cost: 3 AP}

  # ---- Waking up ----

  from prone to standing, armed and alert takes 7 AP:
    given: {action_points: 7 AP, full_action_points: 7 AP}
    steps:
      - do: sleep
      - do: wake
      - {do: shake_off, with: {points: 4 AP}}
      - expect: {ap_left: 3 AP}
      - do: stand
      - expect: {ap_left: 1 AP}
      - do: take_weapon
    expect: {ap_left: 0, posture: standing, armed: yes, groggy: no, to_hit: 0}
  with 5 AP it takes two rounds:
    steps:
      - do: sleep
      - do: wake
      - do: stand
      - do: take_weapon
      - {do: shake_off, with: {points: 3 AP}, refused: yes}
      - {do: shake_off, with: {points: 2 AP}}
      - pass: 11 s
      - {do: shake_off, refused: yes}
      - pass: 1 s
      - do: shake_off
      - expect: {groggy: yes, to_hit: -2}
      - do: shake_off
    expect: {groggy: no, to_hit: 0, ap_left: 3 AP}
  shaking off takes some points, and no more than are needed:
    given: {asleep: yes}
    steps:
      - do: wake
      - {do: shake_off, with: {points: 0 AP}, refused: yes}
      - {do: shake_off, with: {points: 5 AP}, refused: yes}
      - {do: shake_off, with: {points: 3 AP}}
      - {do: shake_off, with: {points: 2 AP}, refused: yes}
    expect: {groggy: yes, ap_left: 2 AP}
  time alone clears no head, and each waking starts afresh:
    given: {asleep: yes}
    steps:
      - do: wake
      - {do: shake_off, with: {points: 3 AP}}
      - pass: 1 h
      - expect: {groggy: yes, still_to_shake_off: 1 AP}
      - do: sleep
      - do: wake
    expect: {still_to_shake_off: 4 AP}
  standing from a chair costs 1 AP:
    given: {in_chair: yes}
    steps:
      - do: sleep
      - expect: {posture: sitting}
      - do: wake
      - do: stand
    expect: {posture: standing, ap_left: 4 AP, stand_cost: 0}
  an action that costs more than is left is refused:
    given: {posture: prone, armed: no, ap_left: 1 AP}
    steps:
      - {do: stand, refused: yes}
      - do: take_weapon
      - set: {armed: no}
      - {do: take_weapon, refused: yes}
    expect: {ap_left: 0, posture: prone}
  a weapon must be in reach:
    given: {armed: no, weapon_in_reach: no}
    steps:
      - {do: take_weapon, refused: yes}
  an action with nothing to do is refused:
    steps:
      - {do: wake, refused: yes}
      - {do: stand, refused: yes}
      - {do: take_weapon, refused: yes}
      - {do: shake_off, refused: yes}
    expect: {ap_left: 5 AP}
