# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: Across the salt flats
text: >-
  Four hours of desert. What each traveller wears matters as much as the sun does, shade only buys
  time, and the day's water has to stretch.
rules: foe/exposure
starts: 11:00

party:
  Rivet: {race: pony, END: 7, wearing: [combat barding, metal helmet, battle saddle]}
  Sorrel: {race: pony, wearing: [cowpony hat, saddlebags]}
  Kestra: {race: griffin, END: 6, wearing: [leather jacket, bandolier]}
  Jabari: {race: zebra, wearing: [zebra barding, zebra helmet]}

steps:
  - text: The caravan drinks at the last well and sets out. Jabari calls it a pleasant morning.
    set: {temperature: 38 °C}
  - do: drink
    when: not dead
  - pass: 1 h

  - text: Noon on the salt, and not a shadow anywhere.
    set: {temperature: 46 °C}
  - pass: 1 h 30 min

  - text: They crawl under a wrecked sky wagon and share a canteen. The shade cures nothing.
    set: {relief: yes}
  - do: drink
    when: not dead
  - expect: {relief: yes}
  - pass: 30 min

  - text: Rivet gives in and leaves her armour in the wreck. The sun is lower now.
    set: {temperature: 41 °C, relief: no}
  - set: {wearing: [battle saddle]}
    who: Rivet
  - expect: {combat_barding in wearing: no}
    who: Rivet
  - pass: 1 h

  - text: The trading post at last, with an awning and a pump.
    set: {relief: yes}
  - do: drink
    when: not dead
