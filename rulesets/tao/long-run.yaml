# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: Word for the garrison
text: >-
  Three runners carry the same warning over the downs. One has a full waterskin, one has a few
  mouthfuls, and one has been running since dawn.
rules: tao/running

party:
  Wren: {body_weight: 120 lb}
  Hob: {body_weight: 190 lb, water: 4 fl oz}
  Isolde: {run_time: 2 h 30 min, water: 30 fl oz}

steps:
  - text: The beacon is lit. They set off together at eight and a half miles an hour.
    do: start_run
  - expect: {speed: about 8.52 mph}
  - pass: 20 min

  - text: Hob's flask is dry, and the others draw ahead.
    pass: 20 min
  - {expect: {pace: walking}, who: [Hob, Isolde]}

  - text: Isolde has run her three hours. Behind her, Hob finds a brook beside the road.
  - set: {water_at_hand: yes}
    who: Hob
  - {do: start_run, who: Hob}
  - pass: 20 min

  - text: Wren finds the garrison's scout with a broken ankle, and takes him on her back.
  - set: {action_points: 3 AP}
    who: Wren
  - pass: 20 min

  - text: Hob overtakes them both, and is first to the gate.
    do: stop
  - {expect: {distance: 54000 ft}, who: Hob}
