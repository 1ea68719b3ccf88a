# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: The frozen pass
text: >-
  Ten hours on the road, the last three in killing cold, and then a river with rotten ice. Every
  failed save makes the next one harder, and a night's rest mends only one of them.
rules: srd/hazards
starts: 11:00

party:
  Brannoc: {constitution: 16, save_proficiency: 2, armor: heavy}
  Lisel: {constitution: 12}
  Fennick: {constitution: 8}
  Ysolt: {constitution: 13, resists_cold: yes}

steps:
  - text: Seven hours of climbing through the pines. It is cold, but not yet dangerous.
    set: {traveling: yes, temperature: 20 °F}
  - pass: 7 h

  - text: Above the trees the sun goes down. Ysolt, who has dragon's blood, leaves her hood off.
    set: {temperature: -10 °F}
  - pass: 1 h

  - text: That is a full day's march, but there is nowhere to stop. They push on in the dark.
    pass: 2 h

  - text: In sight of the hut the river ice gives way, and the back of the line goes in.
    set: {traveling: no}
  - set: {in_frigid_water: yes}
    who: [Lisel, Fennick]
    when: not dead
  - pass: 10 min

  - text: A rope, a scramble, and the hut at last. It has a stove, and nobody stirs until morning.
    set: {in_frigid_water: no, temperature: 55 °F, resting: yes}
  - pass: 8 h
