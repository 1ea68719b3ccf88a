# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: srd/supplies
title: Supplies for fifth edition
text: >-
  Everything in the pack has a weight, and much of it runs out. Each torch and lantern burns down by
  itself, each day takes food by the character's size, and each shot a piece of ammunition. Thirst,
  what containers hold and what things cost are not covered.
credit: >-
  This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of
  the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
extends: srd/hazards
show: [pack, load, bright_light, dim_light, food_left]

change:
  levels_per_rest: min(previous, exhaustion - levels_from_hunger)

inputs:
  strength: {type: integer, default: 10, min: 0, aliases: [STR]}
  size: {type: sizes, default: medium}
  coins: {type: integer, default: 0, min: 0, text: "How many are carried, of any metal."}
  other_weight:
    type: lb
    default: 0
    min: 0
    text: Armour, weapons and whatever else is carried and is not in the pack.
  rationing:
    type: number
    default: 1
    min: 0
    max: 1
    text: The share of a day's food that the character means to eat, as a fraction.

state:
  pack: {type: list of gear, text: What the character carries.}
  spent: {type: list of gear, text: The ammunition shot in this fight.}
  eaten_today: {type: lb, min: 0}
  days_without_food: {type: integer, min: 0, text: Days in a row without a bite.}
  levels_from_hunger:
    type: integer
    min: 0
    max: exhaustion
    text: The exhaustion that no rest removes, until the character has eaten a full day's food.

tables:
  sizes:
    text: What each point of Strength can carry and drag, and the food that a day takes.
    columns: {carries: lb, drags: lb, eats: lb}
    rows:
      tiny: {carries: 7.5, drags: 15, eats: 1/4}
      small: {carries: 15, drags: 30, eats: 1}
      medium: {carries: 15, drags: 30, eats: 1}
      large: {carries: 30, drags: 60, eats: 4}
      huge: {carries: 60, drags: 120, eats: 16}
      gargantuan: {carries: 120, drags: 240, eats: 64}

  gear:
    text: What each thing weighs, and what it is good for.
    ruling: >-
      Ammunition is weighed by the piece, as a share of its bundle. A thing keeps its full weight
      until it is used up, and oil stops counting once it is poured. The book gives no weight for a
      candle. Here it has none. To give a candle a weight, change `gear.rows.candle.weight: 1 oz`.
    columns:
      weight: lb
      burns_for: {type: h, default: 0, text: "In all, or on a flask of oil."}
      bright: {type: ft, default: 0, text: How far its bright light reaches.}
      dim: {type: ft, default: 0, text: How much further its dim light reaches.}
      takes_oil: {type: flag, default: no}
      ammunition: {type: flag, default: no}
      lit: {type: flag, default: no, state: yes}
      filled: {type: flag, default: no, state: yes, text: There is any oil in it.}
      hood_down: {type: flag, default: no, state: yes}
      food: {type: lb, default: 0, state: yes, min: 0, text: What is left to eat in it.}
    rows:
      candle: {weight: 0, burns_for: 1, bright: 5, dim: 5}
      torch: {weight: 1, burns_for: 1, bright: 20, dim: 20}
      lamp: {weight: 1, burns_for: 6, bright: 15, dim: 30, takes_oil: yes}
      hooded lantern: {like: lamp, weight: 2, bright: 30, dim: 30}
      bullseye lantern: {like: lamp, weight: 2, bright: 60, dim: 60, text: It lights only a cone.}
      oil: {weight: 1, text: A flask.}
      tinderbox: {weight: 1}
      ration:
        weight: 2
        food: 1
        ruling: >-
          The book counts rations in days and weighs each at 2 lb, yet a Medium creature eats 1 lb a
          day. Here a ration holds {food} of food. To have a ration last such a creature two days,
          change `gear.rows.ration.food: 2 lb`.
      arrow: {weight: 1 lb / 20, ammunition: yes}
      bolt: {weight: 1.5 lb / 20, ammunition: yes}
      sling bullet: {weight: 1.5 lb / 20, ammunition: yes}
      firearm bullet: {weight: 2 lb / 10, ammunition: yes}
      needle: {weight: 1 lb / 50, ammunition: yes}
      quiver: {weight: 1}
      bolt case: {weight: 1}
      pouch: {weight: 1}
      backpack: {weight: 5}
      bedroll: {weight: 7}
      rope: {weight: 5}
      tent: {weight: 20}
      waterskin: {weight: 5, text: When it is full.}

rules:
  # ---- Carried weight ----

  coins_per_pound: {is: 50, text: How many coins weigh a pound.}

  load:
    text: All that the character carries.
    type: lb
    is: sum(item.weight for item in pack) + coins / coins_per_pound * 1 lb + other_weight

  carrying_capacity: {is: strength * size.carries, text: The most that can be carried.}
  dragging_capacity:
    is: strength * size.drags
    text: The most that can be dragged, lifted or pushed.
  dragging_speed: {is: 5 ft, text: The top speed with more than can be carried.}

  # ---- Light ----

  has_flame: {is: any(item.lit for item in pack), text: Something in the pack is burning.}
  hooded_glow: {is: 5 ft, text: The dim light of a lantern with its hood down.}

  bright_light:
    text: How far the character's best light is bright.
    type: ft
    is: max([0 ft] + [item.bright for item in pack if item.lit and not item.hood_down])

  dim_light:
    text: How far the character's best light reaches at all.
    type: ft
    is: max([0 ft] + [reach(item) for item in pack if item.lit])

  reach:
    hidden: yes
    text: How far a light reaches, bright and dim together.
    given: {item: gear}
    is: if item.hood_down then hooded_glow else item.bright + item.dim

  # ---- Food ----

  food_needed: {is: size.eats, text: A full day's food.}
  food_left: {type: lb, is: sum(item.food for item in pack), text: The food in the pack.}
  too_little_food:
    hidden: yes
    is: food_needed / 2
    text: Eating less than this in a day calls for a save.
  hunger_dc: {is: 10, text: The DC of a save against hunger.}
  days_to_starve: {is: 5, text: The day without food that first brings exhaustion.}

  # ---- Ammunition ----

  share_recovered: {is: 1/2, text: How much of what was shot can be found again.}

effects:
  dragging:
    when: load > carrying_capacity
    text: The load is too heavy to carry, and has to be dragged.
    at_most: {speed: dragging_speed}
    ruling: >-
      The book slows those who drag, lift or push more than they can carry, and leaves it to the GM
      when to count weight at all. Here any load past the capacity is dragged. To ignore weight,
      write `remove: [dragging, stuck]`.

  stuck:
    when: load > dragging_capacity
    text: The load is too heavy even to drag.
    at_most: {speed: 0}

triggers:
  burn_out:
    text: A candle or a torch burns away. A lamp or a lantern runs dry.
    for: item in pack
    every: item.burns_for
    while: item.lit
    on_break: pause
    do:
      - if: item.takes_oil
        then: [item.lit = no, item.filled = no]
        else: pack -= item
    ruling: >-
      The book lets oil be put out and lit again with the rest of its time, and is silent on candles
      and torches. Here they keep their time too.

  end_of_day:
    text: >-
      The character eats from the pack what they still mean to. Too little food calls for a save
      against exhaustion. Day {days_to_starve} with none, and each day after it, brings exhaustion
      with no save.
    at: 0:00
    do:
      - eat_rations(rationing * food_needed - eaten_today)
      - days_without_food = if eaten_today == 0 then days_without_food + 1 else 0
      - if days_without_food >= days_to_starve then starve()
      - if: 0 < eaten_today < too_little_food
        then:
          - check: constitution_save(hunger_dc)
            then: {failure: starve()}
      - eaten_today = 0
    ruling: >-
      The save is only for those who eat something, as written, and any bite starts the count of
      days again. The book does not say when a day ends. Here it is at {at}, after any other save or
      rest that is due then. To end the day in the evening, change `end_of_day.at: 20:00`.

actions:
  # ---- The pack ----

  take:
    text: Put new things in the pack.
    given: {item: gear, how_many: {type: integer, default: 1, min: 1}}
    do: pack += how_many * [item]

  drop:
    text: Leave something behind.
    given: {item: {type: gear, from: pack}}
    do: pack -= item

  hand_over:
    text: Give something to a friend. A light goes on burning.
    given: {item: {type: gear, from: pack}, friend: character}
    requires: {is: friend in others, text: it takes a friend to hand it to}
    do: [friend.pack += item, pack -= item]

  # ---- Light ----

  light:
    text: Light a candle, a torch, a lamp or a lantern.
    given: {item: {type: gear, from: pack}}
    requires:
      - {is: item.burns_for > 0, text: it gives no light}
      - {is: not item.lit, text: it is already lit}
      - {is: item.filled or not item.takes_oil, text: there is no oil in it}
      - is: any(tinderbox in one.pack or one.has_flame for one in party)
        text: nobody has a tinderbox or a flame
    do: item.lit = yes
    ruling: >-
      The book names only the tinderbox. Here a flame will do as well, and either can be borrowed
      from anybody in the party.

  put_out:
    text: Put a light out, and save the rest of its time.
    given: {item: {type: gear, from: pack}}
    requires: {is: item.lit, text: it is not lit}
    do: item.lit = no

  fill:
    text: Pour a flask of oil into an empty lamp or lantern.
    given: {item: {type: gear, from: pack}}
    requires:
      - {is: item.takes_oil, text: it does not burn oil}
      - {is: not item.filled, text: there is still oil in it}
      - {is: oil in pack, text: there is no oil left}
    do: [pack -= oil, item.filled = yes]

  move_hood:
    text: Lower the hood of a lantern, or raise it again.
    given: {item: {type: gear, from: pack, default: hooded lantern}}
    requires: {is: item is hooded_lantern, text: it has no hood}
    do: item.hood_down = not item.hood_down

  # ---- Food ----

  eat:
    text: Eat a meal, as at an inn or after a hunt. Rations count in the same way.
    given: {amount: {type: lb, min: 0}}
    do:
      - eaten_today += amount
      - if eaten_today >= food_needed then levels_from_hunger = 0

  eat_rations:
    text: Eat that much from the pack, or all that there is.
    given: {amount: {type: lb, min: 0}}
    do:
      - let full_at = eaten_today + amount
      - for: item in pack if item.food > 0
        do:
          - if: eaten_today < full_at
            then:
              - let helping = min(item.food, full_at - eaten_today)
              - eat(helping)
              - item.food -= helping
              - if item.food == 0 then pack -= item

  starve:
    hidden: yes
    do: [exhaustion += 1, levels_from_hunger += 1]

  # ---- Ammunition ----

  shoot:
    text: Each attack uses up a piece of ammunition.
    given: {item: {type: gear, from: pack}}
    requires: {is: item.ammunition, text: it is not ammunition}
    do: [spent += item, pack -= item]

  recover_ammunition:
    text: >-
      A search after a fight finds {share_recovered} of what was shot, rounded down. The GM
      passes the time that it takes.
    do:
      - for: kind in gear if kind in spent
        do:
          - let shot = count(piece for piece in spent if piece is kind)
          - pack += floor(shot * share_recovered) * [kind]
      - spent = []
    ruling: >-
      The book does not say which pieces are found. Here each kind of ammunition counts by itself.

  abandon_ammunition:
    text: Leave a fight without searching. What was shot is lost.
    do: spent = []

examples:
  # ---- Carried weight ----

  an explorer's pack weighs the book's 55 lb:
    given:
      pack: [backpack, bedroll, 2 × oil, 10 × ration, rope, tinderbox, 10 × torch, waterskin]
    expect: {load: 55 lb, food_left: 10 lb, speed: 30 ft}
  ammunition weighs what its bundles do:
    steps:
      - set: {pack: [20 × arrow, quiver]}
      - expect: {load: 2 lb}
      - set: {pack: [20 × bolt, bolt case]}
      - expect: {load: 2.5 lb}
      - set: {pack: [20 × sling bullet, pouch]}
      - expect: {load: 2.5 lb}
      - set: {pack: [10 × firearm bullet]}
      - expect: {load: 2 lb}
      - set: {pack: [50 × needle]}
    expect: {load: 1 lb}
  lights, coins and armour count too:
    text: 1 + 2 + 2 + 20 for the things, 5 for the coins and 55 for chain mail.
    given:
      pack: [candle, lamp, hooded lantern, bullseye lantern, tent]
      coins: 250
      other_weight: 55 lb
    expect: {load: 85 lb}
  Strength 8 carries 120 lb, and drags 240:
    given: {STR: 8, other_weight: 120 lb}
    steps:
      - expect: {speed: 30 ft}
      - {do: take, with: {item: needle}}
      - expect: {speed: 5 ft}
      - {do: drop, with: {item: needle}}
      - set: {other_weight: 240 lb}
      - expect: {speed: 5 ft}
      - set: {coins: 1}
    expect: {speed: 0}
  size decides what is carried and eaten:
    party:
      Wren: {size: tiny}
      Pip: {size: small}
      Ox: {size: large}
      Oak: {size: huge}
      Tor: {size: gargantuan}
    steps:
      - who: Wren
        expect: {carrying_capacity: 75 lb, dragging_capacity: 150 lb, food_needed: 4 oz}
      - who: Pip
        expect: {carrying_capacity: 150 lb, dragging_capacity: 300 lb, food_needed: 1 lb}
      - who: Ox
        expect: {carrying_capacity: 300 lb, dragging_capacity: 600 lb, food_needed: 4 lb}
      - who: Oak
        expect: {carrying_capacity: 600 lb, dragging_capacity: 1200 lb, food_needed: 16 lb}
      - who: Tor
        expect: {carrying_capacity: 1200 lb, dragging_capacity: 2400 lb, food_needed: 64 lb}

  # ---- Light ----

  each torch has its own hour:
    given: {pack: [tinderbox, 2 × torch]}
    steps:
      - expect: {bright_light: 0, dim_light: 0}
      - {do: light, with: {item: torch}}
      - pass: 45 min
      - {do: light, with: {item: torch}}
      - pass: 14 min 59 s
      - expect: {pack: [tinderbox, 2 × torch], bright_light: 20 ft, dim_light: 40 ft}
      - pass: 1 s
      - expect: {pack: [tinderbox, torch], has_flame: yes}
      - pass: 45 min
    expect: {pack: [tinderbox], bright_light: 0}
  a candle that is put out keeps its time:
    given: {pack: [candle, tinderbox]}
    steps:
      - {do: put_out, with: {item: candle}, refused: yes}
      - {do: light, with: {item: candle}}
      - pass: 20 min
      - {do: put_out, with: {item: candle}}
      - pass: 5 h
      - {do: light, with: {item: candle}}
      - pass: 39 min 59 s
      - expect: {bright_light: 5 ft, dim_light: 10 ft}
      - pass: 1 s
    expect: {pack: [tinderbox]}
  each flask of oil burns for six hours:
    given: {pack: [lamp, tinderbox, 2 × oil]}
    steps:
      - {do: light, with: {item: lamp}, refused: yes}
      - {do: fill, with: {item: tinderbox}, refused: yes}
      - {do: fill, with: {item: lamp}}
      - {do: fill, with: {item: lamp}, refused: yes}
      - {do: light, with: {item: lamp}}
      - pass: 5 h 59 min 59 s
      - expect: {bright_light: 15 ft, dim_light: 45 ft}
      - pass: 1 s
      - expect: {pack: [{is: lamp, lit: no, filled: no}, tinderbox, oil]}
      - {do: fill, with: {item: lamp}}
      - {do: light, with: {item: lamp}}
      - expect: {burn_out.left(first(pack)): 6 h}
      - pass: 6 h
      - {do: fill, with: {item: lamp}, refused: yes}
    expect: {pack: [lamp, tinderbox], has_flame: no}
  a lowered hood leaves five feet of dim light:
    given: {pack: [{is: hooded lantern, filled: yes, lit: yes}, lamp]}
    steps:
      - {do: move_hood, with: {item: lamp}, refused: yes}
      - do: move_hood
      - expect: {bright_light: 0, dim_light: 5 ft}
      - do: move_hood
    expect: {bright_light: 30 ft, dim_light: 60 ft}
  the best light counts:
    given: {pack: [{is: torch, lit: yes}, {is: bullseye lantern, filled: yes, lit: yes}]}
    expect: {bright_light: 60 ft, dim_light: 120 ft}
  lighting takes a tinderbox or a flame, from anybody:
    party: {Ada: {pack: [torch, rope]}, Bo: {}}
    steps:
      - {do: light, who: Ada, with: {item: torch}, refused: yes}
      - {set: {pack: [{is: candle, lit: yes}]}, who: Bo}
      - {do: light, who: Ada, with: {item: rope}, refused: yes}
      - {do: light, who: Ada, with: {item: torch}}
      - {do: light, who: Ada, with: {item: torch}, refused: yes}
    expect: {has_flame: yes}
  a torch that changes hands burns on:
    party: {Ada: {pack: [{is: torch, lit: yes}]}, Bo: {}}
    steps:
      - pass: 50 min
      - {do: hand_over, who: Ada, with: {item: torch, friend: Ada}, refused: yes}
      - {do: hand_over, who: Ada, with: {item: torch, friend: Bo}}
      - {expect: {pack: []}, who: Ada}
      - {expect: {bright_light: 20 ft}, who: Bo}
      - pass: 10 min
    expect: {pack: []}

  # ---- Food ----

  a day takes a ration:
    given: {pack: [candle, 3 × ration]}
    steps:
      - pass: 47 h 59 min 59 s
      - expect: {pack: [candle, 2 × ration]}
      - pass: 1 s
    expect: {pack: [candle, ration], load: 2 lb, exhaustion: 0}
  a Large creature eats four:
    given: {size: large, pack: [5 × ration]}
    steps: {pass: 1 day}
    expect: {pack: [ration]}
  a meal at an inn spares the pack:
    given: {pack: [ration]}
    steps:
      - {do: eat, with: {amount: 2 lb}}
      - pass: 1 day
    expect: {food_left: 1 lb}
  half rations last twice as long, and ask for no save:
    given: {pack: [2 × ration], rationing: 1/2}
    steps: {pass: 3 days}
    expect: {pack: [{is: ration, food: 1/2 lb}], exhaustion: 0}
  less than half is a save at DC 10:
    given: {pack: [ration], rationing: 1/4}
    steps:
      - {pass: 1 day, dice: [10]}
      - expect: {exhaustion: 0}
      - {pass: 1 day, dice: [9]}
    expect: {exhaustion: 1, food_left: 1/2 lb}
  the fifth day without food brings a level, and the tenth kills:
    steps:
      - pass: 4 days
      - expect: {exhaustion: 0}
      - pass: 1 day
      - expect: {exhaustion: 1}
      - pass: 5 days
    expect: {exhaustion: 6, dead: yes}
  a bite starts the five days again:
    given: {days_without_food: 4}
    steps:
      - {do: eat, with: {amount: 1 oz}}
      - {pass: 1 day, dice: [10]}
      - pass: 4 days
    expect: {exhaustion: 0, days_without_food: 4}
  rest removes no exhaustion from hunger before a full day's food:
    text: Rests end at 8:00 each day. Of the two levels, only one came from hunger.
    given: {exhaustion: 2, levels_from_hunger: 1, resting: yes, rationing: 1/2, pack: [3 × ration]}
    steps:
      - pass: 32 h
      - expect: {exhaustion: 1}
      - {do: eat_rations, with: {amount: 1 lb}}
      - pass: 24 h
    expect: {exhaustion: 0, food_left: 1.5 lb}

  # ---- Ammunition ----

  each shot takes a piece, until there are none:
    given: {pack: [arrow, quiver]}
    steps:
      - {do: shoot, with: {item: quiver}, refused: yes}
      - {do: shoot, with: {item: arrow}}
      - {do: shoot, with: {item: arrow}, refused: yes}
    expect: {pack: [quiver], spent: [arrow]}
  half of each kind is found again, rounded down:
    steps:
      - {do: take, with: {item: bolt}}
      - {do: take, with: {item: arrow, how_many: 20}}
      - {repeat: 5, steps: {do: shoot, with: {item: arrow}}}
      - {do: shoot, with: {item: bolt}}
      - do: recover_ammunition
    expect: {pack: [17 × arrow], spent: []}
  what is left on the field is lost:
    given: {spent: [6 × arrow]}
    steps:
      - do: abandon_ammunition
      - do: recover_ammunition
    expect: {pack: []}
