# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: tao/running
title: Tao of D&D, endurance running
text: >-
  A trained runner with a light load can hold a fast pace for {longest_run}, so long as the water
  lasts. Every {drink_interval} the runner drinks back what was lost in sweat. A runner who cannot
  slows to an ordinary run, and {drink_interval} later to a walk.
credit: >-
  From "Endurance Running I" in Alexis Smolensk's Tao of D&D wiki (2018), retold in this project's
  words.
extends: tao/core
show: [pace, speed, distance, run_time, water, water_owed]

inputs:
  endurance_runner: {type: flag, default: yes, text: The character has this sage ability.}
  body_weight: {type: lb, default: 150, min: 0}
  water_at_hand: {type: flag, default: no, text: A stream or the like runs beside the way.}
  sweat_rate:
    type: number
    default: 0.3%
    min: 0
    text: The share of its weight that a character usually sweats per hour.
    ruling: >-
      The default is for warm weather. The table for other weather is on another page, so the GM
      gives the rate.

state:
  pace: {type: paces, start: stopped}
  distance: {type: mi, start: 0, rate: speed, text: The ground covered so far.}
  run_time:
    type: h
    start: 0
    min: 0
    rate: 1
    while: counts_as_run_time
    text: Time spent running since the last long break.
  water: {type: fl oz, start: 64, min: 0, text: Water carried.}
  water_owed:
    type: fl oz
    start: 0
    min: 0
    rate: sweat / water_density
    while: sweat_is_owed
    text: Sweat that has not yet been drunk back.

tables:
  paces:
    text: What a hex costs at each pace, and whether that pace is a run.
    ruling: >-
      The page speaks of a normal pace. Here that is walking, at {paces.rows.walking.per_hex} a hex.
      To walk more briskly, change `paces.rows.walking: {per_hex: ¾ AP}`.
    columns:
      per_hex: AP
      is_run: {type: flag, default: no}
    rows:
      stopped: {per_hex: 0}
      endurance: {per_hex: ⅖, is_run: yes}
      running: {per_hex: ½, is_run: yes}
      walking: {per_hex: 1}

rules:
  # ---- Speed ----

  pace_time:
    text: The time in which a character covers the hexes that its action points buy.
    is: 5 s
    ruling: >-
      The page's 8.52 mph needs 5 seconds, and the wiki's 12-second round would give 3.55 mph. Here
      the page's speed stands. To go by the round, change `pace_time: 1 round`.

  hexes_bought: {is: if pace is stopped then 0 else action_points / pace.per_hex, hidden: yes}
  speed: {type: mph, is: hexes_bought * 1 hex / pace_time}

  # ---- How long a run can last ----

  overloaded:
    text: The load costs the character at least part of an action point.
    is: action_points < full_action_points

  longest_run: {is: 3 h, text: The running that a character has in it.}

  counts_as_run_time:
    hidden: yes
    is: pace.is_run
    ruling: >-
      Stops do not count toward the longest run. Here the slower run does. To count the endurance
      pace alone, change `counts_as_run_time: pace is endurance`.

  run_recovery_time:
    text: The break that makes a runner fresh again.
    is: 8 h
    ruling: >-
      The page does not say when a runner is fresh again. Here it takes an unbroken
      {run_recovery_time} without running. To make it a full day, change `run_recovery_time: 24 h`.

  # ---- Sweat and water ----

  usual_sweat:
    hidden: yes
    type: lb/h
    is: sweat_rate * body_weight / 1 h

  running_sweat_factor:
    text: How many times the usual a runner sweats.
    is: 2
    ruling: >-
      The page's runner loses 0.9 lb an hour. Here that is the figure for running, and not for rest.
      To double it again for running, change `running_sweat_factor: 4`.

  sweat:
    text: The weight that the character is losing.
    type: lb/h
    is: if pace.is_run then usual_sweat * running_sweat_factor else usual_sweat

  sweat_is_owed:
    hidden: yes
    is: pace.is_run
    ruling: >-
      A runner owes the water lost in sweat. Here nothing is owed for walking or standing. To owe
      water at every pace, change `sweat_is_owed: yes`.

  water_density:
    hidden: yes
    is: 1 g/ml
    ruling: >-
      The page's runner needs 408 ml an hour, or 68 ml in ten minutes. The page has 431 and 72,
      because it converts with a metric cup. Here the true conversion is used. To have the page's
      figures, change `water_density: 0.947 g/ml`.

  swallow: {is: 18 ml, text: The water in a swallow.}

  swallows:
    text: About how many swallows some water makes, at {swallow} each.
    given: {amount: fl oz}
    is: round(amount / swallow)

  drink_interval:
    text: The time between drinks on a run.
    is: 10 min
    ruling: >-
      The page has the runner drink every so often. Here {drink_interval} is the longest wait
      between drinks. To wait a quarter of an hour, change `drink_interval: 15 min`.

  speeds_up_at_once:
    hidden: yes
    is: yes
    ruling: >-
      The page does not say when a slowed runner may speed up. Here it is as soon as the whole debt
      is paid, by starting the run again. To make a slowed runner wait for the next drink, change
      `speeds_up_at_once: no`.

# Triggers that fall due in the same second happen in the order written here.
triggers:
  forced_stop:
    text: A character who cannot act goes nowhere.
    when: not can_act and pace is not stopped
    do: pace = stopped

  water_break:
    text: >-
      The runner drinks what is owed. With the debt paid the pace is endurance, and with any left it
      drops a step. A stop or a walk starts the {drink_interval} again.
    every: drink_interval
    while: pace.is_run
    do:
      - drink_what_is_owed()
      - if: water_owed == 0
        then: pace = endurance
        else:
          - say "The water has run out, and the pace drops."
          - if pace is endurance then pace = running else pace = walking

  run_is_over:
    text: After {longest_run} of running, the character can only walk.
    when: pace.is_run and run_time >= longest_run
    do:
      - say "The legs have no more running in them."
      - pace = walking

  weighed_down:
    text: A runner whose load costs any action points drops to a walk.
    when: pace.is_run and overloaded
    do:
      - say "Nobody can run under this load."
      - pace = walking

  fresh_legs:
    text: After {run_recovery_time} without running, the character is fresh again.
    after: run_recovery_time
    while: not pace.is_run and run_time != 0
    do: run_time = 0

actions:
  start_run:
    text: Drink whatever is owed, and take up the endurance pace.
    requires:
      - {is: can_act, text: The character cannot act.}
      - {is: endurance_runner, text: The character is not trained in endurance running.}
      - {is: pace is not endurance, text: The character is at the endurance pace already.}
      - {is: speeds_up_at_once or not pace.is_run, text: The runner must wait for the next drink.}
      - {is: not overloaded, text: The load is too heavy to run with.}
      - {is: run_time < longest_run, text: The character needs a long break from running.}
      - {is: water_at_hand or water > 0, text: There is no water to run on.}
      - {is: water_at_hand or water >= water_owed, text: There is less water than is owed.}
    do:
      - if water_owed > 0 then drink_what_is_owed()
      - pace = endurance
      - reset water_break

  stop:
    text: Come to a halt. This is always possible.
    do: pace = stopped

  rehydrate:
    text: Drink water found along the way. It pays the debt, and any more is wasted.
    given:
      amount: {type: fl oz, min: 0}
    requires: {is: can_act, text: The character cannot act.}
    do: water_owed -= amount

  drink_what_is_owed:
    hidden: yes
    text: Water at hand is drunk before water carried.
    do:
      - let drunk = if water_at_hand then water_owed else min(water, water_owed)
      - water_owed -= drunk
      - if not water_at_hand then water -= drunk

examples:
  # ---- Speed ----

  a character starts stopped, with 64 fl oz:
    steps:
      - pass: 1 h
    expect: {pace: stopped, speed: 0, distance: 0, run_time: 0, water: 64 fl oz, water_owed: 0}
  the endurance pace is 8.52 mph:
    text: 5 AP buy 12½ hexes, which is 62½ ft in 5 seconds.
    steps:
      - do: start_run
      - expect: {pace: endurance, speed: about 8.52 mph}
      - pass: 1 h
    expect: {distance: 45000 ft, run_time: 1 h}
  running is 6.82 mph:
    given: {pace: running}
    expect: {speed: about 6.82 mph}
  walking is 3.41 mph, and owes nothing:
    given: {pace: walking}
    steps:
      - pass: 1 h
    expect: {speed: about 3.41 mph, distance: 18000 ft, run_time: 0, water_owed: 0,
             sweat: 0.45 lb/h}
  a 12-second round would give 3.55 mph:
    given: {pace: endurance}
    expect: {pace_time: 5 s, hexes_bought * 1 hex / 1 round: about 3.55 mph}
  fewer points buy fewer hexes:
    given: {action_points: 4 AP, full_action_points: 4 AP}
    steps:
      - do: start_run
    expect: {speed: 10 ft/s}

  # ---- Starting and stopping ----

  a run takes training:
    given: {endurance_runner: no}
    steps:
      - {do: start_run, refused: yes}
  a run takes a light load:
    given: {action_points: 4 AP}
    steps:
      - {do: start_run, refused: yes}
  a run takes water, carried or at hand:
    given: {water: 0 fl oz}
    steps:
      - {do: start_run, refused: yes}
      - set: {water_at_hand: yes, water_owed: 5 fl oz}
      - do: start_run
    expect: {pace: endurance, water_owed: 0}
  what is owed is drunk first, and there must be enough:
    given: {water: 4.9 fl oz, water_owed: 5 fl oz}
    steps:
      - {do: start_run, refused: yes}
      - set: {water: 5 fl oz}
      - do: start_run
    expect: {pace: endurance, water: 0, water_owed: 0}
  a run starts once, and a stop is always possible:
    steps:
      - do: stop
      - do: start_run
      - {do: start_run, refused: yes}
      - do: stop
    expect: {pace: stopped, speed: 0}
  a character who cannot act is stopped, and stays so:
    given: {pace: walking}
    steps:
      - set: {can_act: no}
      - expect: {pace: stopped}
      - {do: start_run, refused: yes}
      - {do: rehydrate, with: {amount: 1 cup}, refused: yes}
      - do: stop
      - set: {can_act: yes}
    expect: {pace: stopped}

  # ---- Sweat and water ----

  the page's runner loses 0.9 lb an hour:
    steps:
      - do: start_run
      - pass: 1 h
    expect:
      sweat: 0.9 lb/h
      64 fl oz - water: about 13.8 fl oz
      sweat * 1 h / water_density: about 408 ml
  ten minutes cost 2.3 fl oz, which is four swallows or so:
    steps:
      - do: start_run
      - pass: 9 min 59 s
      - expect: {water: 64 fl oz, water_owed: about 2.3 fl oz}
      - pass: 1 s
    expect:
      water_owed: 0
      64 fl oz - water: about 2.3 fl oz
      sweat * 10 min / water_density: about 68 ml
      swallows(64 fl oz - water): 4
      (64 fl oz - water) / 16 ml: about 4.3
      (64 fl oz - water) / 20 ml: about 3.4
  a metric cup gives the page's 431 and 72 ml:
    expect:
      13.8 fl oz / 1 cup * 250 ml: about 431 ml
      2.3 fl oz / 1 cup * 250 ml: about 72 ml
  weight and weather change the sweat:
    given: {body_weight: 100 kg, sweat_rate: 0.6%, water: 1000 ml}
    steps:
      - do: start_run
      - pass: 10 min
    expect: {sweat: 1.2 kg/h, water: 800 ml}
  a stream spares the waterskin:
    given: {water_at_hand: yes}
    steps:
      - do: start_run
      - pass: 1 h
    expect: {water: 64 fl oz, water_owed: 0, pace: endurance}
  a stop starts the ten minutes again:
    given: {pace: endurance}
    steps:
      - pass: 9 min
      - do: stop
      - set: {pace: endurance}
      - pass: 9 min 59 s
      - expect: {water: 64 fl oz}
      - pass: 1 s
    expect: {water_owed: 0, 64 fl oz - water: about 4.4 fl oz}

  # ---- Running dry ----

  the last drop pays the debt, and then the pace falls twice:
    text: This runner owes exactly 100 ml each ten minutes.
    given: {body_weight: 100 kg, water: 100 ml}
    steps:
      - do: start_run
      - pass: 19 min 59 s
      - expect: {pace: endurance, water: 0}
      - pass: 1 s
      - expect: {pace: running, water_owed: 100 ml}
      - pass: 10 min
      - expect: {pace: walking, water_owed: 200 ml}
      - pass: 1 h
    expect: {pace: walking, water_owed: 200 ml, run_time: 30 min}
  part of a drink is not enough:
    given: {body_weight: 100 kg, water: 99 ml}
    steps:
      - do: start_run
      - pass: 10 min
    expect: {pace: running, water: 0, water_owed: 1 ml}
  a slowed runner who pays at the next drink speeds up:
    given: {pace: running, water: 0 fl oz, water_owed: 2 fl oz, water_at_hand: yes}
    steps:
      - pass: 10 min
    expect: {pace: endurance, water_owed: 0}
  or may speed up at once, with a fresh ten minutes:
    given: {body_weight: 100 kg, pace: running, water: 500 ml}
    steps:
      - pass: 5 min
      - do: start_run
      - pass: 9 min 59 s
      - expect: {pace: endurance, water: 450 ml}
      - pass: 1 s
    expect: {water: 350 ml}
  found water pays the debt, and no more:
    given: {water_owed: 5 fl oz}
    steps:
      - {do: rehydrate, with: {amount: 2 fl oz}}
      - expect: {water_owed: 3 fl oz}
      - {do: rehydrate, with: {amount: 1 cup}}
    expect: {water_owed: 0, water: 64 fl oz}

  # ---- The end of a run ----

  three hours end a run, after a last drink:
    steps:
      - do: start_run
      - pass: 2 h 59 min 59 s
      - expect: {pace: endurance}
      - pass: 1 s
      - {do: start_run, refused: yes}
    expect: {pace: walking, run_time: 3 h, distance: 135000 ft, water_owed: 0,
             water: about 22.6 fl oz}
  the slower run counts toward the three hours, and a stop does not:
    given: {run_time: 2 h 55 min}
    steps:
      - pass: 1 h
      - set: {pace: running}
      - pass: 4 min 59 s
      - expect: {pace: running}
      - pass: 1 s
    expect: {pace: walking, run_time: 3 h}
  losing a point to load ends a run:
    steps:
      - do: start_run
      - set: {action_points: 4 AP}
    expect: {pace: walking, speed: 4 ft/s}
  eight hours off the run give the three hours back:
    given: {run_time: 3 h, pace: walking}
    steps:
      - pass: 4 h
      - do: stop
      - pass: 3 h 59 min 59 s
      - expect: {run_time: 3 h}
      - pass: 1 s
    expect: {run_time: 0}
  those hours must be unbroken:
    given: {run_time: 1 h}
    steps:
      - pass: 7 h
      - do: start_run
      - pass: 1 min
      - do: stop
      - pass: 7 h
    expect: {run_time: 61 min}
