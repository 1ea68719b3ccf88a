# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: A blizzard on the pass
text: >-
  Four travellers, three hours and one set of heavy robes. The same storm treats a pony, a zebra, a
  pegasus and a ghoul quite differently.
rules: foe/exposure

party:
  Clover: {race: pony, END: 6, food: 1, wearing: [metal barding, stable jumpsuit]}
  Zuri: {race: zebra, END: 4, INT: 7, wearing: [zebra barding]}
  Gale: {race: pegasus, AGI: 8, wearing: [leather jacket]}
  Tallow: {race: ghoul, wearing: [heavy robes]}

steps:
  - text: Snow sets in on the climb. Gale, born to thin air, hardly notices.
    set: {temperature: -8 °C}
  - pass: 1 h

  - text: At the top of the pass the wind turns, and the world goes white.
    set: {temperature: -22 °C}
  - pass: 1 h

  - text: Tallow has not felt the cold in two centuries. He wraps his robes around Zuri.
  - set: {wearing: []}
    who: Tallow
  - set: {wearing: [zebra barding, heavy robes]}
    who: Zuri
  - expect: {heavy_robes in wearing: yes}
    who: Zuri
  - pass: 30 min

  - text: A mine shaft, out of the wind. It is warm enough for a pegasus, and for nobody else.
    set: {temperature: -2 °C}
  - do: heal
    when: not dead and cold >= 7
  - do: rouse
    when: not dead and passed_out
  - pass: 30 min
