# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: Wolves in the night
text: >-
  Three travellers camp beside the road. One will not take off his mail, one has no tent, and the
  wolves come at two in the morning. Who is fit to march the next day?
rules: tao/sleep
starts: 22:00

party:
  Maud: {sleeper: light, sheltered: yes}
  Osric: {sleeper: heavy, sheltered: yes, armored: yes}
  Pim: {weapon_in_reach: no}

steps:
  - text: Ten at night. Maud and Osric take the tent, and Pim lies down under the stars.
    do: sleep
  - pass: 3 h

  - text: At one it starts to rain. Pim pulls his hat over his face and sleeps on.
    set: {raining: yes}
  - pass: 1 h

  - text: The mule screams. There are wolves among the packs, and everybody is awake.
    do: wake

  - text: Maud clears her head first. Osric comes up swinging. Pim's staff is with the mule.
  - {do: shake_off, with: {points: 4 AP}, who: Maud}
  - {do: take_weapon, who: [Maud, Osric]}
  - {do: stand, who: [Osric, Pim]}
  - {do: shake_off, with: {points: 3 AP}, who: Pim}
  - {expect: {posture: prone, to_hit: 0}, who: Maud}
  - {expect: {posture: standing, to_hit: -2}, who: Osric}
  - pass: 1 round

  - text: A round later all three are up and alert, and the wolves think better of it.
  - {do: stand, who: Maud}
  - {do: shake_off, with: {points: 4 AP}, who: Osric}
  - {do: shake_off, who: Pim}
  - pass: 59 min 48 s

  - text: At three they turn in again. Maud makes room for Pim. Osric keeps his mail on.
  - {set: {sheltered: yes}, who: Pim}
  - do: sleep
  - pass: 2 h 30 min

  - text: Dawn. Only Maud has had her six hours. Pim is half an hour short, and Osric has had none.
    do: wake
  - {do: shake_off, with: {points: 4 AP}}
  - {do: take_weapon, who: [Maud, Osric]}
  - pass: 1 round
  - do: stand
  - {expect: {slept: 6 h 30 min, can_regain_spells: yes}, who: Maud}
  - {expect: {slept: 5 h 30 min, rested: no}, who: Pim}
  - {expect: {slept: 0}, who: Osric}

  - text: They walk all day, and by ten at night the lost sleep has caught up with two of them.
    pass: 16 h 29 min 48 s
  - {expect: {forced_march_effects: yes}, who: [Osric, Pim]}
