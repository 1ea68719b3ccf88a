name: items

inputs:
  worn: {type: gear, default: cloak}
  heirlooms: {type: list of gear, default: [{is: sword, wear: 1}, 2 × torch]}

state:
  pack: list of gear
  chest: list of gear
  held: {type: gear, start: {is: sword, wear: 4}}
  cart: {type: list of gear, shared: yes}
  seen: integer

tables:
  gear:
    columns:
      weight: {type: lb, default: 1}
      toughness: {type: integer, default: 3}
      wear: {type: integer, default: 0, state: yes, min: 0, max: toughness}
      lit: {type: flag, default: no, state: yes}
      room: {type: l, default: 0, state: yes}
      water: {type: l, default: 0, state: yes, min: 0, max: room}
      label: {type: text, default: plain, state: yes}
    rows:
      torch: {}
      cloak: {weight: 4}
      sword: {toughness: 9}
      relic: {wear: 2}
      skin: {room: 2, water: 1}

rules:
  total_wear: sum(item.wear for item in pack)
  spare: {given: {item: gear}, is: item.toughness - item.wear}
  most_worn: first(x for x in pack if x.wear == max(y.wear for y in pack))

actions:
  fray:
    given: {by: {type: integer, default: 1}}
    do: [worn.wear += by, held.wear += by]
  scuff_heirlooms:
    do: {for: item in heirlooms, do: item.wear += 1}
  scuff_place:
    given: {n: integer}
    do: ['pack[n].wear += 1', 'pack[n].label = "scuffed"']
  mend_worst:
    do: most_worn.wear -= 1
  scuff_any:
    do: [let item = pick(pack), item.wear += 1]
  pour:
    given: {item: {type: gear, from: pack}, amount: l}
    do: item.water += amount
  pinch:
    given: {item: {type: gear, from: pack}}
    do: item.room -= 1.5 l
  light:
    given: {item: {type: gear, from: pack}}
    requires: not item.lit
    do: item.lit = yes
  light_all:
    do: {for: item in pack, do: light(item)}
  light_from:
    given: {source: {type: gear, from: pack}, other: {type: gear, from: pack}}
    requires: [source.lit, not other.lit]
    do: [other.lit = yes, source.wear += 1]
  scuff:
    given: {item: gear}
    do: item.wear += 1
  scuff_last_twice:
    do:
      - let last = pack[count(pack)]
      - scuff(last)
      - last.wear += 1
      - seen = last.wear
  shift_and_scuff:
    do:
      - let second = pack[2]
      - pack -= pack[1]
      - pack = [relic] + pack + [torch]
      - second.wear += 1
  two_names:
    do:
      - let a = pack[2]
      - let b = pack[2]
      - a.wear += 1
      - b.wear += 1
      - seen = 10 * a.wear + total_wear
  wear_out:
    do:
      - for: item in pack
        do: [item.wear += 1, if item.wear == item.toughness then pack -= item]
  drop_and_ask:
    do:
      - let item = pack[2]
      - item.wear += 1
      - pack -= item
      - pack -= item
      - seen = item.wear
  a_list_of_names:
    do:
      - let lit = [x for x in pack if x.lit]
      - for: x in lit
        do: x.wear += 1
      - seen = sum(x.wear for x in lit)
      - pack -= lit
  drop_a_cloak:
    do: pack -= cloak
  drop_like_chest:
    do: pack -= chest[1]
  stow:
    given: {item: {type: gear, from: pack}}
    requires: item.wear > 0
    do: [pack -= item, chest += item]
  stow_the_other_way:
    given: {item: {type: gear, from: pack}}
    requires: item.wear > 0
    do: [chest += item, pack -= item]
  copy:
    do: ['let item = pack[1]', pack += item, chest = pack, item.wear += 1]
  keep_the_lit:
    do:
      - let last = pack[count(pack)]
      - pack = [x for x in pack if x.lit]
      - last.wear += 1
  swap:
    given: {item: {type: gear, from: pack}}
    do: [pack += held, held = item, pack -= item, held.wear += 1]
  give:
    given: {item: {type: gear, from: pack}, whom: character}
    requires: item.lit
    do: [whom.pack += item, pack -= item]
  give_the_other_way:
    given: {item: {type: gear, from: pack}, whom: character}
    requires: item.lit
    do: [pack -= item, whom.pack += item]
  steal:
    given: {whom: character, item: {type: gear, from: whom.pack}}
    requires: item.lit
    do: [item.wear += 1, whom.pack -= item, pack += item]
  load_cart:
    given: {item: {type: gear, from: pack}}
    do: [cart += item, pack -= item]
  unload_cart:
    given: {item: {type: gear, from: cart}}
    requires: item.wear > 0
    do: [item.wear -= 1, cart -= item, pack += item]
  hail:
    shared: yes
    do:
      - for: one in party
        do: [{for: item in one.pack, do: item.wear += 1}, one.worn.wear += 2]

examples:
  state starts as the row's cell:
    given: {pack: [relic, skin, torch]}
    expect:
      '[x.wear for x in pack]': [2, 0, 0]
      'pack[2].water': 1 l
      'heirlooms[1].wear': 1
      held.wear: 4
  an input or state holds an item alone:
    steps: [{do: fray}, {do: fray}]
    expect: {worn.wear: 2, held.wear: 6, gear.cloak.wear: 0, spare(held): 3}
  an input's items change:
    steps: [{do: scuff_heirlooms}]
    expect: {'[x.wear for x in heirlooms]': [2, 1, 1]}
  an input that is set again has new items:
    steps: [{do: fray}, {set: {worn: cloak}}]
    expect: {worn.wear: 0}
  a bound is fixed or another column:
    steps:
      - {do: fray, with: {by: 20}}
      - expect: {worn.wear: 3, held.wear: 9}
      - {do: fray, with: {by: -20}}
    expect: {worn.wear: 0, held.wear: 0}
  state follows a bound that is state:
    given: {pack: [skin]}
    steps:
      - {do: pour, with: {item: skin, amount: 5000 ml}}
      - expect: {'pack[1].water': 2 l}
      - {do: pinch, with: {item: skin}}
    expect: {'pack[1].water': 0.5 l}
  an item is changed by its place, through a rule and by pick:
    given: {pack: [3 × torch]}
    steps:
      - {do: scuff_place, with: {n: 2}}
      - {do: scuff_place, with: {n: 2}}
      - {do: scuff_any, dice: [3]}
      - do: mend_worst
    expect: {'[x.wear for x in pack]': [0, 1, 1], '[x.label for x in pack]': [plain, scuffed, plain]}
  a parameter is the very item:
    given: {pack: [3 × torch]}
    steps: [{do: scuff_last_twice}]
    expect: {'[x.wear for x in pack]': [0, 0, 2], seen: 2}
  a name follows its item when others come and go:
    given: {pack: [3 × torch]}
    steps: [{do: shift_and_scuff}]
    expect: {pack: [relic, 3 × torch], '[x.wear for x in pack]': [2, 1, 0, 0]}
  two names of one item see each other's changes, and so do rules:
    given: {pack: [2 × torch]}
    steps: [{do: two_names}]
    expect: {'[x.wear for x in pack]': [0, 2], seen: 22}
  a for reaches each item though some are taken out:
    given: {pack: [{is: torch, wear: 2}, {is: torch, wear: 1}, {is: torch, wear: 2}, torch]}
    steps: [{do: wear_out}]
    expect: {'[x.wear for x in pack]': [2, 1]}
  an item is taken out once, and its name still reads it:
    given: {pack: [3 × torch]}
    steps: [{do: drop_and_ask}]
    expect: {'[x.wear for x in pack]': [0, 0], seen: 1}
  a list under a name holds the very items:
    given: {pack: [torch, {is: torch, lit: yes}, cloak, {is: torch, lit: yes}]}
    steps: [{do: a_list_of_names}]
    expect: {seen: 2, pack: [{is: torch, lit: no, wear: 0}, cloak]}
  is and in go by the row:
    given: {pack: [{is: torch, lit: yes}], chest: [torch]}
    expect:
      'pack[1] is torch': yes
      'pack[1] is not cloak': yes
      'pack[1] is chest[1]': yes
      'pack[1] in [torch]': yes
      torch in pack: yes
      cloak in pack: no
      held in heirlooms: yes
  a row, or an item from elsewhere, takes out the first of that row:
    given:
      pack: [torch, {is: cloak, wear: 1}, {is: cloak, wear: 2}, cloak]
      chest: [cloak]
    steps:
      - do: drop_a_cloak
      - expect: {'[x.wear for x in pack]': [0, 2, 0]}
      - do: drop_like_chest
    expect: {pack: [torch, {is: cloak, wear: 0}], chest: [cloak]}
  two steps hand an item over in either order:
    given: {pack: [cloak, {is: cloak, wear: 1}, {is: cloak, wear: 2}]}
    steps:
      - {do: stow, with: {item: cloak}}
      - {do: stow_the_other_way, with: {item: cloak}}
    expect: {'[x.wear for x in pack]': [0], '[x.wear for x in chest]': [1, 2]}
  what is put in is a copy:
    given: {pack: [{is: cloak, wear: 1}]}
    steps: [{do: copy}]
    expect: {'[x.wear for x in pack]': [2, 1], '[x.wear for x in chest]': [1, 1]}
  equals keeps the items that the list holds:
    given: {pack: [{is: torch, lit: yes}, torch, {is: torch, lit: yes}]}
    steps: [{do: keep_the_lit}]
    expect: {'[x.wear for x in pack]': [0, 1]}
  an item moves between a list and a single holder:
    given: {pack: [{is: cloak, wear: 1}, torch]}
    steps: [{do: swap, with: {item: cloak}}]
    expect: {held: {is: cloak, wear: 2}, pack: [torch, {is: sword, wear: 4}]}
  from takes the first such item that meets the requirements:
    given: {pack: [cloak, {is: torch, lit: yes}, 2 × torch]}
    steps:
      - {do: light, with: {item: torch}}
      - expect: {'[x.lit for x in pack]': [no, yes, yes, no]}
      - {do: light, with: {item: torch}}
      - {do: light, with: {item: torch}, refused: yes}
      - {do: light, with: {item: sword}, refused: yes}
  from keeps the very item that a step passes:
    given: {pack: [{is: torch, lit: yes}, torch, cloak]}
    steps: [{do: light_all}]
    expect: {'[x.lit for x in pack]': [yes, yes, yes]}
  two parameters find the items that meet the requirements together:
    given: {pack: [torch, {is: torch, lit: yes}]}
    steps: [{do: light_from, with: {source: torch, other: torch}}]
    expect: {pack: [{is: torch, lit: yes, wear: 0}, {is: torch, lit: yes, wear: 1}]}
  items pass between characters in either order:
    party:
      Ada: {pack: [torch, {is: torch, lit: yes, wear: 1}, {is: torch, lit: yes, wear: 2}]}
      Bo: {pack: [torch]}
    steps:
      - {do: give, who: Ada, with: {item: torch, whom: Bo}}
      - {do: give_the_other_way, who: Ada, with: {item: torch, whom: Bo}}
      - {expect: {'[x.wear for x in pack]': [0]}, who: Ada}
      - {expect: {'[x.wear for x in pack]': [0, 1, 2]}, who: Bo}
      - {do: steal, who: Ada, with: {whom: Bo, item: torch}}
      - {expect: {'[x.wear for x in pack]': [0, 2]}}
  giving to oneself moves the item to the end:
    party:
      Ada: {pack: [{is: torch, lit: yes}, torch]}
    steps:
      - {do: give, with: {item: torch, whom: Ada}}
      - expect: {'[x.lit for x in pack]': [no, yes]}
  items pass through a shared list:
    party:
      Ada: {pack: [{is: cloak, wear: 2}]}
      Bo: {}
    given: {cart: [cloak]}
    steps:
      - {do: load_cart, who: Ada, with: {item: cloak}}
      - {do: unload_cart, who: Bo, with: {item: cloak}}
      - {do: unload_cart, who: Ada, with: {item: cloak}, refused: yes}
      - {expect: {pack: [], cart: [{is: cloak, wear: 0}]}, who: Ada}
      - {expect: {pack: [{is: cloak, wear: 1}]}, who: Bo}
  a shared action changes everybody's items:
    party:
      Ada: {pack: [torch]}
      Bo: {pack: [relic, torch]}
    steps:
      - do: hail
      - {expect: {total_wear: 1, worn.wear: 2}, who: Ada}
      - {expect: {total_wear: 4, worn.wear: 2}, who: Bo}
  expect compares the row and the columns that are written:
    given: {pack: [{is: torch, lit: yes, wear: 2}]}
    steps:
      - expect: {pack: [torch]}
      - expect: {pack: [{is: torch, wear: 2}]}
      - expect: {first(pack): {is: torch, lit: yes}}
