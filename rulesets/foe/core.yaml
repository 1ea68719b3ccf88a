# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/core
title: "Fallout: Equestria, the roll"
text: The attributes, the roll against them, and the ladder of difficulties.
credit: >-
  From the Fallout: Equestria RPG Core Rulebook by Alex Georges, retold in this project's words.
  The book's dice chapter is known here only through a fan implementation of version 1.22.
stop_when: dead

inputs:
  # Penalties stop at 0. What a 0 does to a character is left to the GM.
  strength: {type: integer, default: 5, min: 0, max: 12, aliases: [STR]}
  perception: {type: integer, default: 5, min: 0, max: 12, aliases: [PER]}
  endurance: {type: integer, default: 5, min: 0, max: 12, aliases: [END]}
  charisma: {type: integer, default: 5, min: 0, max: 12, aliases: [CHA]}
  intelligence: {type: integer, default: 5, min: 0, max: 12, aliases: [INT]}
  agility: {type: integer, default: 5, min: 0, max: 12, aliases: [AGI]}
  luck: {type: integer, default: 5, min: 0, max: 12, aliases: [LCK]}

state:
  dead: {type: flag, text: Nothing more happens to a character who dies.}

tables:
  mfd_ladder:
    text: The difficulties, from easy to hard. An MFD multiplies the chance of success.
    columns: {mfd: number}
    rows:
      double: {mfd: 2}
      one and a half: {mfd: 1½}
      full: {mfd: 1}
      three quarters: {mfd: ¾}
      half: {mfd: ½}
      quarter: {mfd: ¼}
      tenth: {mfd: 1/10}

rules:
  chance_per_point: {is: 10, text: What each point of an attribute adds to the target at full MFD.}
  critical_success_up_to: {is: 5, text: The highest face that succeeds whatever the target.}
  critical_failure_from: {is: 96, text: The lowest face that fails whatever the target.}

  harder_mfd:
    text: >-
      An MFD moved some steps down the ladder, or up it if `steps` is negative. It stops at either
      end. An MFD that lies between rungs steps from the harder of them.
    given: {mfd: number, steps: integer}
    is: >-
      if steps == 0 then mfd
      else max(shift(rung, steps).mfd for rung in mfd_ladder if rung.mfd <= mfd or rung is tenth)

  score_to_roll:
    hidden: yes
    text: Whether the rules roll against an attribute with its penalties or without.
    given: {with_penalties: integer, without_penalties: integer}
    is: with_penalties
    ruling: >-
      The book does not say whether penalties to an attribute make its rolls harder. Here a roll
      uses the score as it stands, penalties included. To roll against the score without penalties,
      change `score_to_roll: without_penalties`.

checks:
  attribute_check:
    text: >-
      Roll at or under {chance_per_point} times the score, scaled by the MFD and rounded down, plus
      the modifier. A critical counts as the plain result unless a rule says more.
    given:
      score: integer
      mfd: {type: number, default: 1}
      modifier: {type: integer, default: 0}
    roll: d100
    target: floor(score * chance_per_point * mfd) + modifier
    outcomes:
      critical_failure: {when: roll >= critical_failure_from, like: failure}
      critical_success: {when: roll <= critical_success_up_to, like: success}
      success: roll <= target
      failure: otherwise

examples:
  every attribute starts at 5:
    expect: {strength: 5, perception: 5, endurance: 5, charisma: 5, intelligence: 5, agility: 5,
             luck: 5, dead: no}
  attributes answer to their short names:
    given: {STR: 0, PER: 2, END: 4, CHA: 6, INT: 8, AGI: 10, LCK: 12}
    expect: {strength: 0, perception: 2, endurance: 4, charisma: 6, intelligence: 8, agility: 10,
             luck: 12}
  a step moves one rung:
    expect:
      harder_mfd(2, 1): 1½
      harder_mfd(1½, 1): 1
      harder_mfd(1, 1): ¾
      harder_mfd(¾, 1): ½
      harder_mfd(½, 1): ¼
      harder_mfd(¼, 1): 1/10
      harder_mfd(1, 2): ½
      harder_mfd(1, -1): 1½
      harder_mfd(1, 0): 1
  the ladder stops at both ends:
    expect:
      harder_mfd(1/10, 1): 1/10
      harder_mfd(½, 5): 1/10
      harder_mfd(1, -5): 2
  between two rungs:
    expect:
      harder_mfd(0.6, 0): 0.6
      harder_mfd(0.6, 1): ¼
  penalties count in a roll:
    expect:
      score_to_roll(3, 5): 3
  a roll passes at its target and fails above it:
    steps:
      - {roll: attribute_check(5), dice: [50], gives: success}
      - {roll: attribute_check(5), dice: [51], gives: failure}
  the target is rounded down before the modifier is added:
    steps:
      - {roll: "attribute_check(5, ¾, -10)", dice: [27], gives: success}
      - {roll: "attribute_check(5, ¾, -10)", dice: [28], gives: failure}
  1 to 5 succeed whatever the target:
    steps:
      - {roll: attribute_check(0), dice: [5], gives: critical_success}
      - {roll: attribute_check(0), dice: [6], gives: failure}
  96 to 100 fail whatever the target:
    steps:
      - {roll: attribute_check(12), dice: [95], gives: success}
      - {roll: attribute_check(12), dice: [96], gives: critical_failure}
  the figures of the roll:
    expect: {chance_per_point: 10, critical_success_up_to: 5, critical_failure_from: 96}
