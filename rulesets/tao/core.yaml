# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: tao/core
title: Tao of D&D, action points
text: >-
  A round lasts {units.round}, and in each a character has a few action points (AP) to spend. A
  heavy load takes some away. An action that costs more than remains is refused.
credit: >-
  From the pages on action points and the combat round in Alexis Smolensk's Tao of D&D wiki (2018),
  retold in this project's words.

units:
  AP: {is: base, text: Action points.}
  dB: {is: base, text: Decibels.}
  hex: {is: 5 ft, aliases: [hexes]}
  round: {is: 12 s, aliases: [rounds]}

inputs:
  action_points:
    type: AP
    default: 5
    min: 0
    text: What the character has each round, under its present load.
  full_action_points: {type: AP, default: 5, min: 0, text: What it has each round when unladen.}
  can_act:
    type: flag
    default: yes
    text: A character can act until the GM or an effect, such as sleep, says otherwise.

state:
  ap_left:
    type: AP
    start: action_points
    min: 0
    max: ap_this_round
    text: What remains this round. Lower it to pay for anything that has no action here.
  ap_this_round:
    hidden: yes
    type: AP
    start: action_points
    text: What the character would have left if it had spent nothing.

rules:
  points_return_after:
    text: How long spent action points take to come back.
    is: 1 round
    ruling: >-
      Spent points all come back together. Here that is {points_return_after} after the first of
      them was spent. To wait longer for them, change `points_return_after: 2 rounds`.

triggers:
  load_changes:
    text: Points lost to a load go at once, and come back as soon as it is put down.
    when: ap_this_round != action_points
    do:
      - let spent = ap_this_round - ap_left
      - ap_this_round = action_points
      - ap_left = action_points - spent

  new_round:
    text: Spent action points all come back, {points_return_after} after the first was spent.
    after: points_return_after
    while: ap_left < ap_this_round
    do: ap_left = ap_this_round

examples:
  a character starts with five points, and can act:
    expect: {action_points: 5 AP, full_action_points: 5 AP, ap_left: 5 AP, can_act: yes}
  a hex is 5 feet and a round is 12 seconds:
    expect: {1 hex: 5 ft, 1 round: 12 s, 5 rounds: 1 min}
  a laden character starts with fewer:
    given: {action_points: 3 AP}
    expect: {ap_left: 3 AP, full_action_points: 5 AP}
  points come back a round after the first was spent:
    steps:
      - pass: 5 s
      - set: {ap_left: 3 AP}
      - pass: 8 s
      - set: {ap_left: 2 AP}
      - pass: 3 s
      - expect: {ap_left: 2 AP}
      - pass: 1 s
    expect: {ap_left: 5 AP}
  a load counts at once, both ways:
    steps:
      - set: {action_points: 3 AP}
      - expect: {ap_left: 3 AP}
      - set: {action_points: 5 AP}
    expect: {ap_left: 5 AP}
  what was spent stays spent under a new load:
    given: {ap_left: 3 AP}
    steps:
      - pass: 6 s
      - set: {action_points: 3 AP}
      - expect: {ap_left: 1 AP}
      - pass: 6 s
    expect: {ap_left: 3 AP}
