# yaml-language-server: $schema=../../schemas/scenario.schema.json
title: Three days over the mountains
text: >-
  Four travellers cross the high country in autumn, with one tent and too little food. Whether they
  all come down again depends on the sky.
credit: This project's own scenario, from no game's book.
rules: foe/camp

starts: 7:00
given: {climate: mountain, season: autumn, food: 20, drinking_water: 48, firewood: 20 kg}

party:
  Bramble: {race: pony, STR: 8, END: 7, wearing: [leather barding, saddlebags]}
  Sorrel: {race: pony, INT: 8, END: 5, wearing: [stable jumpsuit, duster]}
  Kestrel: {race: griffin, PER: 8, END: 5, wearing: [leather jacket]}
  Imani: {race: zebra, END: 6, wearing: [zebra barding, leather jacket, heavy robes]}

steps:
  - text: The first day. They leave the last farm behind, and climb through the pines.
    do: roll_weather
  - pass: until 16:00
  - text: They pitch the tent at the tree line, and gather what wood they can.
    do: gather_wood
    if_able: yes
  - pass: 1 h
  - set: {shelter: tent, huddling: yes}
  - {do: light_fire, if_able: yes}
  - pass: until 7:00

  - text: The second day. There is nothing to burn above the trees, and nowhere to hide.
    do: douse_fire
  - set: {shelter: open air, huddling: no}
  - pass: until 12:00
  - text: At the ford Imani goes through the ice, and comes out lame. Bramble takes her on his back.
    do: soak
    who: Imani
    if_able: yes
  - {do: carry, who: Bramble, with: {friend: Imani}, if_able: yes}
  - pass: until 15:00
  - text: They stop early, under the pass. Sorrel does what she can for Imani.
    do: put_down
    who: Bramble
    if_able: yes
  - set: {shelter: tent, huddling: yes}
  - {do: light_fire, if_able: yes}
  - {do: tend, who: Sorrel, with: {patient: Imani}, if_able: yes}
  - pass: until 7:00

  - text: The third day. Whoever can stand goes over the pass.
    do: douse_fire
  - {do: rouse, when: passed_out, if_able: yes}
  - set: {shelter: open air, huddling: no}
  - {do: carry, who: Bramble, with: {friend: Imani}, if_able: yes}
  - pass: until 16:00
  - text: An old mine on the far side keeps off the weather. They burn whatever is left.
    do: put_down
    who: Bramble
    if_able: yes
  - set: {shelter: cave, huddling: yes}
  - {do: light_fire, if_able: yes}
  - pass: until 7:00
  - text: Morning, and smoke from a chimney in the valley.
    expect: {now: 3 days}
