# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/exposure
title: "Fallout: Equestria, heat and cold"
text: >-
  In air that its race cannot bear, a character rolls Endurance: every {cold_interval} in the
  cold, and every {heat_interval} in the heat. Each failure is a step along the cold track or
  the heat track, and the last level of either can kill. Clothing helps in the cold and hurts in
  the heat. An unbroken {warm_up_time} of warmth clears the cold, and an unbroken {cool_down_time}
  of cool air clears the heat.
credit: >-
  From "Exposure – Heat and Cold" in the Fallout: Equestria RPG Core Rulebook by Alex Georges,
  retold in this project's words. Gear weights come from a fan implementation of version 1.22,
  apart from three estimates that the catalogue names.
ruling: >-
  The book gives no order for what falls due at the same moment. Here it is: rescue from heat
  stroke, deaths, lost extremities, recoveries, the cold roll, the heat roll, cold flashes, the new
  day. To let cooling down come before a death from heat, change
  `cool_down.before: death_from_heat`.
extends: foe/core
show: [cold, heat, agility, water_needed, frostbitten, lost, passed_out, dead]
pause_when:
  - has_hypothermia
  - has_heat_stroke
  - has_frostbite

inputs:
  race: {type: races, default: pony}
  temperature: {type: °C, default: 20, text: The air around the character.}
  wearing:
    type: list of gear
    default: []
    text: Everything worn. The book sets no limit on how much, so there is none here.
  stimulated: {type: flag, default: no, text: A stimulant is keeping the character awake.}
  relief: {type: flag, default: no, text: "Shade, a swim or the like is keeping the heat off."}

state:
  food: {type: integer, start: 0, min: 0, text: Servings at hand.}
  passed_out: {type: flag, text: The cold has put the character to sleep.}
  frostbitten: {type: list of text, text: Extremities that healing can still save.}
  lost: {type: list of text, text: Extremities that frostbite has taken for good.}
  piling_on_clothes:
    type: flag
    text: Feeling frozen in the heat, the character reaches for more garments and will shed none.
    ruling: The GM decides what gets worn, and sets `wearing` to match.
  drinks_today: {type: integer, start: 0, min: 0, text: Hydrating items taken today.}
  time_in_heat:
    type: h
    start: 0
    rate: 1
    while: not race.unaffected and felt_in_heat > race.hottest
    text: Today's time strictly above the race's hottest temperature, with relief or without.

tables:
  races:
    text: The temperatures that each race can bear. A new race needs only `coldest` and `hottest`.
    ruling: The book's Fahrenheit figures are loose, such as 90 °F for 35 °C. Here Celsius governs.
    columns:
      coldest: °C
      hottest: °C
      high_altitude: {type: flag, default: no, text: "Starts to roll {altitude_margin} colder."}
      unaffected:
        type: flag
        default: no
        ruling: >-
          The book says only that ghouls do not suffer as others do. Here they are never cold or
          hot, always warm and cool, and gather no time in the heat. To give ghouls a pony's range,
          change `races.rows.ghoul: {unaffected: no}`.
    rows:
      pony: {coldest: 5, hottest: 35}
      alicorn: {coldest: 5, hottest: 35}
      hellhound: {coldest: 5, hottest: 35}
      other: {coldest: 5, hottest: 35}
      pegasus: {coldest: 0, hottest: 30, high_altitude: yes}
      griffin: {coldest: 0, hottest: 30, high_altitude: yes}
      yao guai: {coldest: 0, hottest: 30, high_altitude: yes}
      zebra: {coldest: 15, hottest: 45}
      ghoul: {coldest: 5, hottest: 35, unaffected: yes}

  warmths:
    text: >-
      What a garment adds to the temperature in the cold. Unlined metal and most accessories are
      `none`. Nearly any garment is `warm`, as is armour of hide or fabric, or of metal with a
      lining (most has none, and the Repair skill can add it). Heavy robes and powered armour are
      `full body`, and a fully sealed powered suit is `sealed`.
    ruling: >-
      The book does not say whether a sealed suit also gets the warmth for covering the body. Here
      its {warmths.rows.sealed.adds} replace that. To count both for a sealed suit, change
      `warmths.rows.sealed: {adds: 50 °C}`.
    columns: {adds: Δ°C}
    rows:
      none: {adds: 0}
      warm: {adds: 5}
      full body: {adds: 10}
      sealed: {adds: 40}

  gear_kinds:
    text: >-
      What a worn item does to heat rolls: a flat figure, or so much for each pound. Barding is
      clothing. An accessory is anything else that lies on the skin, or over something that does.
    ruling: >-
      The book does not say what a hat or a helmet is. Here they are clothing. To make a metal
      helmet an accessory, change `gear.rows.metal helmet: {kind: accessory}`.
    columns:
      flat: {type: integer, default: 0}
      per_pound: {type: number, default: 0}
    rows:
      accessory: {flat: -5}
      clothing: {per_pound: -1}
      powered: {per_pound: -1/2}
      sealed powered: {per_pound: +1/10}

  gear:
    text: >-
      Things to wear. The weights of lined metal barding, heavy robes and the zebra helmet are this
      project's estimates.
    ruling: >-
      The book describes the warmths and lists no items, so each item's is this project's choice.
      Here a duster is only warm. To have a duster cover the body, change
      `gear.rows.duster: {warmth: full body}`.
    columns:
      kind: {type: gear_kinds, default: clothing}
      weight: {type: lb, default: 0}
      warmth: {type: warmths, default: none}
      desert: {type: flag, default: no, text: "Made for hot country, and no burden on heat rolls."}
    rows:
      stable jumpsuit: {weight: 1, warmth: warm}
      leather jacket: {weight: 1, warmth: warm}
      robe: {weight: 2, warmth: warm}
      duster: {weight: 3, warmth: warm}
      leather barding: {weight: 7, warmth: warm}
      combat barding: {weight: 25, warmth: warm}
      lined metal barding: {weight: 32, warmth: warm}
      zebra barding: {weight: 16, warmth: warm, desert: yes}
      heavy robes: {weight: 5, warmth: full body}
      metal barding: {weight: 30}
      metal helmet: {weight: 3}
      cowpony hat: {weight: 1, desert: yes}
      pith helmet: {weight: 2, desert: yes}
      zebra helmet: {weight: 2, desert: yes}
      powered armor: {kind: powered, weight: 45, warmth: full body}
      sealed powered armor: {kind: sealed powered, weight: 40, warmth: sealed}
      battle saddle: {kind: accessory}
      PipBuck: {kind: accessory}
      saddlebags: {kind: accessory}
      bandolier: {kind: accessory}

  extremities:
    text: Where frostbite strikes.
    ruling: The book calls ears, legs and the nose the most common, and gives no table.
    roll: d20
    type: text
    rows:
      1-3: left ear
      4-6: right ear
      7-10: nose
      11-12: left foreleg
      13-14: right foreleg
      15-16: left hind leg
      17-18: right hind leg
      19-20: tail

rules:
  # ---- Heat and cold alike ----

  levels_per_failure: {is: 1, text: How far a failed roll moves its track.}
  levels_per_critical: {is: 3, text: How far a critical failure moves its track.}
  penalty_per_degree: {is: -2, text: What each degree of extreme weather does to the roll.}

  whole_degrees:
    hidden: yes
    text: How many degrees of a gap count toward a penalty.
    given: {gap: Δ°C}
    is: max(0, floor(gap as Δ°C))
    ruling: >-
      The book does not say what part of a degree does. Here only whole degrees count. To count part
      of a degree as a whole one, change `whole_degrees: max(0, ceil(gap as Δ°C))`.

  past_limit:
    hidden: yes
    text: Whether a temperature this far beyond a race's limit is too much for it.
    given: {gap: Δ°C}
    is: gap >= 0
    ruling: >-
      The book is unclear about a temperature that is exactly at a threshold. Here a character
      rolls, and does not recover. To make it safe at exactly the threshold, change
      `past_limit: gap > 0`.

  endurance_score:
    hidden: yes
    is: score_to_roll(endurance, base(endurance))
  intelligence_score:
    hidden: yes
    is: score_to_roll(intelligence, base(intelligence))
  charisma_score:
    hidden: yes
    is: score_to_roll(charisma, base(charisma))

  # ---- How cold it is ----

  worn_warmth:
    text: What everything worn adds to the temperature in the cold.
    type: Δ°C
    is: sum(item.warmth.adds for item in wearing)

  felt_in_cold:
    text: The temperature inside the character's clothes.
    is: temperature + worn_warmth

  felt_for_penalty:
    hidden: yes
    is: felt_in_cold
    ruling: >-
      Clothing puts off the cold rolls. Here it eases their penalty as well. To take the penalty
      from the open air, change `felt_for_penalty: temperature`.

  felt_for_recovery:
    hidden: yes
    is: felt_in_cold
    ruling: >-
      The book does not say whether clothing helps a character to recover. Here it counts toward
      recovery. To have recovery go by the open air, change `felt_for_recovery: temperature`.

  altitude_margin:
    text: How far under its `coldest` a high-altitude race starts to roll.
    type: Δ°C
    is: 5 °C
    ruling: >-
      The book starts these races' rolls both at the bottom of their range and at −5 °C. Here the
      specific sentence wins, so for {altitude_margin} under their range they neither roll nor
      recover. To start their rolls at the bottom of their range, change `altitude_margin: 0`.

  cold_rolls_from:
    text: The temperature at which the character starts to roll against the cold.
    is: if race.high_altitude then race.coldest - altitude_margin else race.coldest

  is_cold:
    text: Cold enough to roll.
    is: not race.unaffected and past_limit(cold_rolls_from - felt_in_cold)

  is_warm:
    text: Warm enough to recover.
    is: race.unaffected or not past_limit(race.coldest - felt_for_recovery)

  cold_penalty_below: {is: 0 °C, text: "Where the penalty on cold rolls begins, for every race."}

  cold_modifier:
    text: The penalty on cold rolls.
    is: penalty_per_degree * whole_degrees(cold_penalty_below - felt_for_penalty)

  # ---- What the cold does ----

  cold_interval: {is: 30 min, text: The time between cold rolls.}
  speed_modifier: {is: 0 ft, text: The change in ground covered with each action.}
  flight_modifier: {is: 0 ft, text: The change in distance flown with each action.}
  dig_modifier: {is: 0 ft, text: The change in distance dug with each action.}
  navigation_modifier: {is: 0, text: The change to Survival rolls for finding the way.}
  charisma_steps: {is: 0, text: How many MFD steps harder every Charisma-based roll is.}

  charisma_mfd:
    text: The MFD at which a Charisma-based roll is really made, skills and intimidation included.
    given: {mfd: number}
    is: harder_mfd(mfd, charisma_steps)

  servings_per_meal: {is: 1, text: The food that staves off Cold Exhaustion.}

  can_nod_off:
    hidden: yes
    text: Whether the levels of the cold that bring sleep act on the character.
    is: not passed_out
    ruling: >-
      Each level of the cold that brings sleep acts on being reached. Here it does not act on a
      character who has passed out. To have those levels act on such a one too, change
      `can_nod_off: yes`.

  sleepers_keep_rolling:
    hidden: yes
    is: yes
    ruling: >-
      The book does not say whether the cold goes on working on a sleeper. Here a sleeper goes on
      rolling. To spare sleepers the cold rolls, change `sleepers_keep_rolling: no`.

  risks_frostbite:
    text: Whether a critical failure on the cold roll brings frostbite.
    is: cold >= 4
    ruling: >-
      Frostbite comes from a critical failure, and from the level of that name. Here a roll that
      does both causes it for each. To have frostbite only once from one roll, change
      `risks_frostbite: previous and cold not in [6, 7, 8]`.

  has_frostbite: {is: count(frostbitten) > 0, text: "Some part is frozen, and can still be saved."}
  frostbite_time: {is: 5 min, text: How long a frostbitten part can still be saved.}
  has_hypothermia: {is: cold >= 10, text: The character is dying of the cold.}
  hypothermia_time: {is: 5 min, text: How long a character survives hypothermia.}

  # ---- Getting over the cold ----

  warm_up_time: {is: 30 min, text: The unbroken warmth that clears the cold track.}

  warming_up_wakes:
    hidden: yes
    is: yes
    ruling: >-
      Being roused ends the sleep that the cold brings. Here warming up ends it too. To let a
      sleeper sleep on until roused, change `warming_up_wakes: no`.

  frostbite_heals_above: {is: 5 °C, text: "The warmth that healing needs, for every race."}

  healing_needs_warmth:
    hidden: yes
    is: yes
    ruling: >-
      The book asks for warmth and healing. Here warmth must come first, or the healing is wasted.
      To let healing work anywhere, change `healing_needs_warmth: no`.

  can_heal_frostbite:
    hidden: yes
    is: has_frostbite and (felt_for_recovery > frostbite_heals_above or not healing_needs_warmth)
  can_heal_hypothermia:
    hidden: yes
    is: has_hypothermia and (is_warm or not healing_needs_warmth)

  cold_after_rescue:
    text: The level of the cold that is left once hypothermia is healed.
    is: 9
    ruling: >-
      The book does not say where the track stands once hypothermia is healed. Here it goes back to
      level {cold_after_rescue}. To make healing it a full cure, change `cold_after_rescue: 0`.

  # ---- How hot it is ----

  in_sealed_suit:
    text: The character wears a suit that shuts out the air.
    is: any(item.kind is sealed_powered or item.warmth is sealed for item in wearing)

  sealed_suit_cooling:
    text: What a sealed suit takes off the temperature in the heat.
    type: Δ°C
    is: 0
    ruling: >-
      The book lets a sealed suit offset up to 40 degrees, without saying which way. Here that works
      against cold only, since heat has its own rule for the suit. To have it work against heat too,
      change `sealed_suit_cooling: 40 °C`.

  felt_in_heat:
    text: The temperature that counts in the heat.
    is: if in_sealed_suit then temperature - sealed_suit_cooling else temperature

  in_the_heat:
    text: The temperature has reached the hottest that the race can bear, relief or not.
    is: not race.unaffected and past_limit(felt_in_heat - race.hottest)

  is_hot:
    text: Hot enough to roll.
    is: in_the_heat and not relief

  relief_cures:
    hidden: yes
    is: no
    ruling: >-
      Relief pauses the heat rolls. Here it does not clear the track. To let relief clear the track,
      change `relief_cures: yes`.

  cold_places_cure:
    hidden: yes
    is: yes
    ruling: >-
      The book asks for the race's comfortable range to cure the heat. Here a colder place cures
      too. To insist on the comfortable range, change `cold_places_cure: no`.

  is_cool:
    text: Cool enough to recover.
    is: if in_the_heat then relief and relief_cures else cold_places_cure or is_warm

  heat_margin:
    text: How far past its `hottest` a race goes before the weather adds a penalty.
    type: Δ°C
    is: 5 °C
    ruling: >-
      The book is unclear about the degree at which the heat's penalty starts. Here there is none
      until the air is more than {heat_margin} past a race's range. To start a pony's penalty at 40
      °C, change `heat_margin: 4 °C`.

  whole_figure:
    hidden: yes
    given: {figure: number}
    is: trunc(figure)
    ruling: >-
      The book does not say how to round what an item does to heat rolls. Here each item's figure
      drops its fraction. To take the nearest whole figure, change `whole_figure: round(figure)`.

  heat_figure:
    text: What a worn item does to heat rolls.
    given: {item: gear}
    is: >-
      if item.desert then 0
      else whole_figure(item.kind.flat + item.kind.per_pound * (item.weight as lb))

  heat_from_gear:
    text: What everything worn does to heat rolls. It always counts, however mild the heat.
    is: sum(heat_figure(item) for item in wearing)

  heat_from_weather:
    text: What the air itself does to heat rolls.
    is: penalty_per_degree * whole_degrees(felt_in_heat - (race.hottest + heat_margin))

  heat_modifier:
    text: The penalty on heat rolls, or the bonus.
    is: heat_from_weather + heat_from_gear

  # ---- What the heat does ----

  heat_interval: {is: 30 min, text: The time between heat rolls.}
  has_cold_flashes: {is: heat == 9, hidden: yes}
  flash_interval: {is: 5 min, text: The time between cold flashes.}
  flash_mfd: {is: ¾, text: The difficulty of the Willpower roll against a cold flash.}
  flash_charisma_mfd: {is: charisma_mfd(flash_mfd), hidden: yes}

  a_pass_ends_piling:
    hidden: yes
    is: yes
    ruling: >-
      Cooling down stops the piling on of clothes. Here the next roll that passes stops it too. To
      have only cooling down stop it, change `a_pass_ends_piling: no`.

  has_heat_stroke: {is: heat >= 10, text: The character is dying of the heat.}
  unconscious: {is: no, text: Heat stroke has felled the character.}
  heat_stroke_time: {is: 30 min, text: How long a character survives heat stroke.}

  # ---- Getting over the heat ----

  cool_down_time: {is: 30 min, text: The unbroken cool that clears the heat track.}

  heat_after_rescue:
    text: The level of the heat that is left after a rescue from heat stroke.
    is: 9
    ruling: >-
      The book does not say where the track stands after a rescue from heat stroke. Here it goes
      back to level {heat_after_rescue}. To make the rescue a full cure, change
      `heat_after_rescue: 0`.

  # ---- Water ----

  day_length: {is: 24 h, text: Days run from when the character joins.}
  daily_water: {is: 4, text: The hydrating items needed on an ordinary day.}
  hot_day_after: {is: 3 h, text: More time in the heat than this makes a hot day.}
  hot_day_factor: {is: 1½, text: What a hot day multiplies the need for water by.}
  water_factor: {is: if time_in_heat > hot_day_after then hot_day_factor else 1, hidden: yes}

  water_needed:
    text: Hydrating items needed today. The heat and the cold set no penalty for drinking fewer.
    type: number
    is: daily_water * water_factor

  water_for_sweating:
    text: The extra water needed for each level of Excessive Sweating.
    type: number
    is: 1
    ruling: >-
      Sweating calls for extra water until the track clears. Here it is added after a hot day's
      factor. To have a hot day multiply the extra water too, change
      `water_for_sweating: water_factor`.

effects:
  had_rescue_drink:
    lasts: until removed
    text: The drink has gone down. With shade or cool air, it is enough.

tracks:
  cold:
    text: How far the cold has got. Every lower level applies as well.
    levels:
      1:
        name: Numbing Cold
        text: The shivering starts. Agility {add.agility}.
        add: {agility: -1}
      2:
        name: Numbing Cold
        text: Limbs stiffen. Agility {add.agility} again.
        add: {agility: -1}
      3:
        name: Numbing Cold
        text: >-
          Slowed by {-add.speed_modifier} an action, or {-add.flight_modifier} flying or digging.
        add: {speed_modifier: -5 ft, flight_modifier: -10 ft, dig_modifier: -10 ft}
      4:
        name: Numbed Face
        text: Words slur. Charisma rolls are one step harder.
        add: {charisma_steps: +1}
      5:
        name: Disorienting Cold
        text: All ways look alike. Navigation {add.navigation_modifier}, Agility {add.agility}.
        add: {navigation_modifier: -25, agility: -1}
      6:
        name: Cold Exhaustion
        text: Eat something, or fight to stay awake.
        do:
          - if: can_nod_off
            then:
              - if: food >= servings_per_meal
                then: food -= servings_per_meal
                else:
                  - check: attribute_check(intelligence_score, mfd = ½)
                    then: {failure: passed_out = yes}
      7:
        name: Tiredness
        text: The ground looks soft. Agility {add.agility}, and sleep beckons.
        add: {agility: -1}
        do:
          - if: can_nod_off and not stimulated
            then:
              - check: attribute_check(intelligence_score, mfd = ½)
                then: {failure: passed_out = yes}
      8:
        name: Extreme Tiredness
        text: Eyes will hardly stay open. Agility {add.agility}.
        add: {agility: -1}
        do:
          - if: can_nod_off and not stimulated
            then:
              - check: attribute_check(intelligence_score, mfd = ¼)
                then: {failure: passed_out = yes}
      9:
        name: Frostbite
        text: Flesh begins to freeze.
        do: frostbite()
      10:
        name: Hypothermia
        text: Minutes to live, without warmth and healing.

  heat:
    text: How far the heat has got. Every lower level applies as well.
    levels:
      1:
        name: Excessive Sweating
        text: Sweat stings the eyes. One more drink is needed today.
        add: {water_needed: water_for_sweating}
      2:
        name: Excessive Sweating
        text: Drenched. Yet another drink is needed.
        add: {water_needed: water_for_sweating}
      3:
        name: Dry Throat
        text: The voice is a croak. Charisma {add.charisma}.
        add: {charisma: -2}
      4:
        name: Heat Exhaustion
        text: Legs grow heavy. Strength, Endurance and Agility {add.agility}.
        add: {strength: -1, endurance: -1, agility: -1}
      5:
        name: Mirage
        text: The horizon swims. Perception and Intelligence {add.perception}.
        add: {perception: -1, intelligence: -1}
      6:
        name: Heat Exhaustion
        text: Each step is work. Strength, Endurance and Agility {add.agility} again.
        add: {strength: -1, endurance: -1, agility: -1}
      7:
        name: Mirage
        text: Lakes come and go. Perception and Intelligence {add.perception} again.
        add: {perception: -1, intelligence: -1}
      8:
        name: Heat Exhaustion
        text: Barely upright. Strength, Endurance and Agility {add.agility} once more.
        add: {strength: -1, endurance: -1, agility: -1}
      9:
        name: Cold Flashes
        text: Shivering under the sun, and longing for a coat.
      10:
        name: Heat Stroke
        text: Unconscious, and dying without a drink and somewhere cooler.
        set: {unconscious: yes}

# Triggers that fall due in the same second happen in the order written here.
triggers:
  heat_stroke_rescue:
    text: A drink and either cool air or relief, in any order, save a character from heat stroke.
    when: has_heat_stroke and had_rescue_drink and (is_cool or relief)
    do: heat = heat_after_rescue

  heat_stroke_over:
    text: A drink counts only toward the heat stroke during which it was taken.
    when: had_rescue_drink and not has_heat_stroke
    do: had_rescue_drink = no

  death_from_cold:
    text: Hypothermia kills in {hypothermia_time}, unless it is healed.
    after: hypothermia_time
    while: has_hypothermia
    do: dead = yes

  death_from_heat:
    text: Heat stroke kills in {heat_stroke_time}, unless help comes.
    after: heat_stroke_time
    while: has_heat_stroke
    do: dead = yes
    ruling: >-
      Cooling down and death from heat stroke can fall due at the same moment. Here death comes
      first. To let cooling down come first, change `cool_down.before: death_from_heat`.

  frostbite_sets_in:
    text: Whatever is still frostbitten is lost for good.
    after: frostbite_time
    while: has_frostbite
    do:
      - lost = lost + frostbitten
      - frostbitten = []

  warm_up:
    text: Unbroken warmth clears the cold track and wakes whoever passed out. Lost parts stay lost.
    after: warm_up_time
    while: is_warm and cold > 0
    do:
      - cold = 0
      - if passed_out and warming_up_wakes then passed_out = no
      - reset cold_roll

  cool_down:
    text: Unbroken cool clears the heat track.
    after: cool_down_time
    while: is_cool and heat > 0
    do:
      - heat = 0
      - piling_on_clothes = no
      - reset heat_roll

  cold_roll:
    text: Endurance against the cold.
    every: cold_interval
    while: is_cold and not has_hypothermia and (sleepers_keep_rolling or not passed_out)
    on_break: pause
    check: attribute_check(endurance_score, modifier = cold_modifier)
    then:
      failure: cold += levels_per_failure
      critical_failure:
        - if risks_frostbite then frostbite()
        - cold += levels_per_critical
    ruling: >-
      The book does not say how the time between cold rolls is counted. Here the first roll comes
      after a full interval. To roll on stepping outside, change
      `cold_roll.every: if cold_roll.count == 0 then 1 s else previous`. Here a short break only
      pauses the clock. To have a break start the clock again, change `cold_roll.on_break: restart`.

  heat_roll:
    text: Endurance against the heat. Endurance that the heat has taken makes later rolls harder.
    every: heat_interval
    while: is_hot and not has_heat_stroke
    on_break: pause
    check: attribute_check(endurance_score, modifier = heat_modifier)
    then:
      failure: heat += levels_per_failure
      critical_failure: heat += levels_per_critical
    ruling: >-
      The book does not say what a break does to the time between heat rolls. Here it only pauses
      the clock. To have a break start the clock again, change `heat_roll.on_break: restart`.

  cold_flashes:
    text: >-
      A Willpower roll: always a die against Intelligence and then a die against Charisma, and the
      better result counts.
    every: flash_interval
    while: has_cold_flashes
    check: attribute_check(intelligence_score, flash_mfd)
    then:
      success:
        - check: attribute_check(charisma_score, flash_charisma_mfd)
          then: {}
        - if piling_on_clothes and a_pass_ends_piling then piling_on_clothes = no
      failure:
        - check: attribute_check(charisma_score, flash_charisma_mfd)
          then:
            success: if piling_on_clothes and a_pass_ends_piling then piling_on_clothes = no
            failure: piling_on_clothes = yes

  new_day:
    text: "The day's drinks, and its time in the heat, are counted afresh."
    every: day_length
    do:
      - time_in_heat = 0
      - drinks_today = 0

actions:
  heal:
    text: Magic or a potion. It mends frostbite and hypothermia, in a character who is warm enough.
    do:
      - if: not (can_heal_frostbite or can_heal_hypothermia)
        then:
          - if: has_frostbite or has_hypothermia
            then: say "The healing is wasted. Warmth must come first."
            else: say "The healing is wasted. There is no frostbite or hypothermia to mend."
      - if can_heal_frostbite then frostbitten = []
      - if can_heal_hypothermia then cold = cold_after_rescue

  drink:
    text: Take a hydrating item, or have it poured down the throat.
    do:
      - drinks_today += 1
      - if has_heat_stroke then had_rescue_drink = yes

  rouse:
    text: Shake awake a character whom the cold has put to sleep.
    do: passed_out = no

  frostbite:
    hidden: yes
    text: A random extremity freezes.
    ruling: A part that is already frostbitten or lost means no new harm, and no further roll.
    do:
      - let part = extremities()
      - if: part in frostbitten or part in lost
        then: say "The frost finds the {part} again, and can do no more there."
        else: frostbitten += part

examples:
  # ---- The roll ----

  a mild day asks nothing of a pony:
    steps:
      - pass: 8 h
    expect: {race: pony, temperature: 20 °C, wearing: [], food: 0, is_cold: no, is_warm: yes,
             is_hot: no, is_cool: yes, cold_modifier: 0, heat_modifier: 0, water_needed: 4,
             cold: 0, heat: 0}
  a roll passes at its target and fails above it:
    given: {temperature: -5 °C, END: 6}
    steps:
      - {pass: 30 min, dice: [50]}
      - expect: {cold: 0}
      - {pass: 30 min, dice: [51]}
    expect: {cold: 1}
  1 to 5 always pass:
    given: {temperature: -40 °C}
    steps:
      - {pass: 1 h, dice: [1, 5]}
      - expect: {cold: 0}
      - {pass: 30 min, dice: [6]}
    expect: {cold: 1}
  96 to 100 always fail, by three levels:
    given: {temperature: 35 °C, END: 12}
    steps:
      - {pass: 30 min, dice: [95]}
      - expect: {heat: 0}
      - {pass: 30 min, dice: [96]}
      - expect: {heat: 3}
      - {pass: 30 min, dice: [100]}
    expect: {heat: 6}
  penalties stop at 0:
    given: {AGI: 2, cold: 8}
    expect: {agility: 0, base(agility): 2}

  # ---- Races ----

  what each race can bear:
    expect:
      all(r.coldest == 5 °C and r.hottest == 35 °C for r in [races.pony, races.alicorn]): yes
      all(r.coldest == 5 °C and r.hottest == 35 °C for r in [races.hellhound, races.other]): yes
      all(r.coldest == 0 °C and r.hottest == 30 °C for r in races if r.high_altitude): yes
      races.pegasus.high_altitude: yes
      races.griffin.high_altitude: yes
      races.yao_guai.high_altitude: yes
      races.zebra.coldest: 15 °C
      races.zebra.hottest: 45 °C
      count(r for r in races if r.high_altitude): 3
      count(r for r in races if r.unaffected): 1
  a pony rolls at exactly 5 °C, and recovers above it:
    given: {temperature: 5 °C}
    steps:
      - expect: {is_cold: yes, is_warm: no}
      - set: {temperature: 5.1 °C}
    expect: {is_cold: no, is_warm: yes}
  a pony rolls at exactly 35 °C, and recovers below it:
    given: {temperature: 35 °C}
    steps:
      - expect: {is_hot: yes, is_cool: no}
      - set: {temperature: 34.9 °C}
    expect: {is_hot: no, is_cool: yes}
  Celsius governs:
    given: {temperature: 90 °F}
    steps:
      - expect: {is_hot: no}
      - set: {temperature: 95 °F}
    expect: {is_hot: yes}
  a pegasus neither rolls nor recovers between −5 and 0 °C:
    given: {race: pegasus, temperature: -5 °C}
    steps:
      - expect: {is_cold: yes, is_warm: no, cold_modifier: -10}
      - set: {temperature: -4.9 °C}
      - expect: {is_cold: no, is_warm: no}
      - set: {temperature: 0 °C}
      - expect: {is_cold: no, is_warm: no}
      - set: {temperature: 0.1 °C}
    expect: {is_warm: yes}
  a zebra is cold at 15 °C, with no penalty yet:
    given: {race: zebra, temperature: 15 °C}
    expect: {is_cold: yes, cold_modifier: 0}
  a ghoul feels neither heat nor cold:
    given: {race: ghoul, temperature: -60 °C}
    steps:
      - pass: 4 h
      - expect: {is_cold: no, is_warm: yes}
      - set: {temperature: 60 °C}
      - pass: 4 h
    expect: {is_hot: no, is_cool: yes, time_in_heat: 0, water_needed: 4}
  a new race needs only its range:
    given: {race: {name: changeling, coldest: 10 °C, hottest: 40 °C}, temperature: 10 °C}
    expect: {is_cold: yes, is_hot: no}

  # ---- Gear ----

  the whole catalogue:
    text: Eight warm items, two that cover the body and one sealed. Four are made for the desert.
    expect:
      count(gear): 20
      sum(item.weight for item in gear): 215 lb
      sum(item.warmth.adds for item in gear): 100 Δ°C
      sum(heat_figure(item) for item in gear): -147
      count(item for item in gear if item.desert): 4
  garments add up in the cold:
    given: {temperature: -10 °C, wearing: [stable jumpsuit, heavy robes, metal barding, PipBuck]}
    expect: {worn_warmth: 15 Δ°C, felt_in_cold: 5 °C, is_cold: yes, cold_modifier: 0}
  a sealed suit is worth 40 degrees against the cold:
    given: {temperature: -34 °C, wearing: [sealed powered armor]}
    expect: {felt_in_cold: 6 °C, is_cold: no, is_warm: yes}
  a sealed suit does not cool:
    given: {temperature: 35 °C, wearing: [sealed powered armor]}
    expect: {in_sealed_suit: yes, felt_in_heat: 35 °C, is_hot: yes, heat_modifier: +4}
  each kind of gear in the heat:
    expect:
      heat_figure(saddlebags): -5
      heat_figure(combat_barding): -25
      heat_figure(metal_helmet): -3
      heat_figure(powered_armor): -22
      heat_figure(sealed_powered_armor): +4
      heat_figure(zebra_barding): 0
  each item drops its own fraction:
    given: {wearing: [{weight: 1.5 lb}, {weight: 2.5 lb}]}
    steps:
      - expect: {heat_modifier: -3, worn_warmth: 0}
      - set: {wearing: [{like: sealed powered armor, weight: 45 lb}]}
    expect: {heat_modifier: +4}
  desert gear of any kind is no burden:
    given: {wearing: [{kind: accessory, desert: yes}, pith helmet]}
    expect: {heat_modifier: 0}
  a lining makes metal warm:
    given: {wearing: [{like: metal barding, warmth: warm}]}
    expect: {worn_warmth: 5 Δ°C, heat_modifier: -30}

  # ---- Cold ----

  each whole degree under freezing costs 2:
    given: {temperature: 0 °C}
    steps:
      - expect: {cold_modifier: 0}
      - set: {temperature: -0.9 °C}
      - expect: {cold_modifier: 0}
      - set: {temperature: -1 °C}
      - expect: {cold_modifier: -2}
      - set: {temperature: -5 °C}
    expect: {cold_modifier: -10}
  the first cold roll comes after half an hour:
    given: {temperature: 0 °C}
    steps:
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [51]}
    expect: {cold: 1}
  a short break only pauses the cold's clock:
    given: {temperature: 0 °C, cold: 1}
    steps:
      - pass: 20 min
      - set: {temperature: 20 °C}
      - pass: 29 min
      - set: {temperature: 0 °C}
      - {pass: 10 min, dice: [51]}
    expect: {cold: 2}
  the first five levels of cold:
    given: {temperature: 0 °C}
    steps:
      - {pass: 30 min, dice: [60]}
      - expect: {cold: 1, agility: 4}
      - {pass: 30 min, dice: [60]}
      - expect: {cold: 2, agility: 3, speed_modifier: 0, flight_modifier: 0, dig_modifier: 0}
      - {pass: 30 min, dice: [60]}
      - expect: {cold: 3, agility: 3, speed_modifier: -5 ft, flight_modifier: -10 ft,
                 dig_modifier: -10 ft, charisma_steps: 0, charisma_mfd(1): 1}
      - {pass: 30 min, dice: [60]}
      - expect: {cold: 4, charisma_steps: 1, charisma_mfd(1): ¾, charisma_mfd(1/10): 1/10,
                 navigation_modifier: 0}
      - {pass: 30 min, dice: [60]}
    expect: {cold: 5, agility: 2, navigation_modifier: -25}
  food staves off cold exhaustion:
    given: {temperature: 0 °C, cold: 5, food: 1}
    steps:
      - {pass: 30 min, dice: [60]}
    expect: {cold: 6, food: 0, passed_out: no}
  staying awake takes Intelligence at a half, a half and a quarter:
    given: {temperature: 0 °C, cold: 5, AGI: 8}
    steps:
      - {pass: 30 min, dice: [60, 25]}
      - expect: {cold: 6, agility: 5}
      - {pass: 30 min, dice: [60, 25]}
      - expect: {cold: 7, agility: 4}
      - {pass: 30 min, dice: [60, 12]}
      - expect: {cold: 8, agility: 3}
      - {pass: 30 min, dice: [50]}
    expect: {cold: 8, passed_out: no}
  one more on the die means sleep, until roused:
    given: {temperature: 0 °C, cold: 5}
    steps:
      - {pass: 30 min, dice: [60, 26]}
      - expect: {cold: 6, passed_out: yes}
      - do: rouse
      - expect: {passed_out: no}
      - {pass: 30 min, dice: [60, 26]}
      - expect: {cold: 7, passed_out: yes}
      - do: rouse
      - {pass: 30 min, dice: [60, 13]}
    expect: {cold: 8, passed_out: yes}
  a stimulant helps at levels 7 and 8, and not at 6:
    given: {temperature: 0 °C, cold: 5, stimulated: yes}
    steps:
      - {pass: 90 min, dice: [60, 25, 60, 60]}
    expect: {cold: 8, agility: 0, passed_out: no}
  a sleeper rolls against the cold, and does nothing else:
    given: {temperature: 0 °C, cold: 5, passed_out: yes, food: 1}
    steps:
      - {pass: 90 min, dice: [60, 60, 60]}
    expect: {cold: 8, food: 1, agility: 0, passed_out: yes}

  # ---- Frostbite and hypothermia ----

  a critical failure at level 3 brings no frostbite:
    given: {temperature: 0 °C, cold: 3, food: 1}
    steps:
      - {pass: 30 min, dice: [96]}
    expect: {cold: 6, frostbitten: []}
  at level 4 it brings frostbite first:
    given: {temperature: 0 °C, cold: 4}
    steps:
      - {pass: 30 min, dice: [96, 7, 25, 26]}
    expect: {cold: 7, frostbitten: [nose], passed_out: yes}
  a critical failure that reaches level 9 bites twice:
    given: {temperature: 0 °C, cold: 6, stimulated: yes}
    steps:
      - {pass: 30 min, dice: [96, 3, 4]}
    expect: {cold: 9, frostbitten: [left ear, right ear]}
  a frostbitten part is lost after five minutes:
    given: {temperature: 0 °C, cold: 8}
    steps:
      - {pass: 30 min, dice: [60, 19]}
      - pass: 4 min 59 s
      - expect: {frostbitten: [tail], lost: []}
      - pass: 1 s
    expect: {frostbitten: [], lost: [tail]}
  frostbite can take any leg:
    given: {temperature: 0 °C, cold: 6, stimulated: yes}
    steps:
      - {pass: 30 min, dice: [96, 12, 13]}
      - set: {cold: 6}
      - {pass: 35 min, dice: [96, 16, 17]}
    expect: {lost: [left foreleg, right foreleg, left hind leg, right hind leg]}
  a part freezes only once:
    given: {temperature: 0 °C, cold: 6, stimulated: yes}
    steps:
      - {pass: 30 min, dice: [96, 7, 10]}
      - expect: {frostbitten: [nose]}
      - set: {cold: 8}
      - {pass: 30 min, dice: [60, 8]}
    expect: {frostbitten: [], lost: [nose]}
  healing mends frostbite only above 5 °C, for any race:
    given: {race: zebra, temperature: 0 °C, wearing: [robe], frostbitten: [nose], lost: [tail]}
    steps:
      - do: heal
      - expect: {frostbitten: [nose]}
      - set: {temperature: 1 °C}
      - do: heal
      - pass: 5 min
    expect: {frostbitten: [], lost: [tail], is_warm: no}
  hypothermia kills in five minutes, and the dead roll no more:
    given: {temperature: 0 °C, cold: 9}
    steps:
      - {pass: 30 min, dice: [60]}
      - pass: 4 min 59 s
      - expect: {cold: 10, dead: no}
      - pass: 1 s
      - expect: {dead: yes}
      - pass: 2 h
      - set: {temperature: 20 °C}
      - {do: heal, refused: yes}
      - pass: 1 h
    expect: {cold: 10, dead: yes}
  hypothermia needs warmth first, and then healing:
    given: {temperature: 5 °C, cold: 10}
    steps:
      - do: heal
      - set: {temperature: 6 °C}
      - expect: {cold: 10}
      - do: heal
      - pass: 10 min
    expect: {cold: 9, dead: no, frostbitten: []}
  a griffin can be warm enough to live and too cold to mend:
    given: {race: griffin, temperature: 3 °C, cold: 10, frostbitten: [tail]}
    steps:
      - do: heal
    expect: {cold: 9, frostbitten: [tail]}
  healing does nothing for lesser cold:
    given: {cold: 9}
    steps:
      - do: heal
    expect: {cold: 9}
  death comes before a lost part in the same second:
    given: {cold: 10, frostbitten: [nose]}
    steps:
      - pass: 5 min
    expect: {dead: yes, lost: []}

  # ---- Warming up ----

  half an hour of warmth clears the cold and wakes a sleeper:
    given: {cold: 9, passed_out: yes, lost: [tail]}
    steps:
      - pass: 29 min 59 s
      - expect: {cold: 9, passed_out: yes}
      - pass: 1 s
    expect: {cold: 0, passed_out: no, agility: 5, lost: [tail]}
  the warmth must be unbroken:
    given: {cold: 2}
    steps:
      - pass: 20 min
      - set: {temperature: 0 °C}
      - pass: 1 min
      - set: {temperature: 20 °C}
      - pass: 29 min
    expect: {cold: 2}
  warming up resets the cold's clock:
    given: {temperature: 0 °C, cold: 1}
    steps:
      - pass: 20 min
      - set: {wearing: [heavy robes]}
      - pass: 30 min
      - set: {wearing: []}
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [51]}
    expect: {cold: 1}

  # ---- Heat ----

  the first five degrees of heat are free:
    given: {temperature: 40 °C}
    steps:
      - expect: {heat_modifier: 0}
      - set: {temperature: 40.9 °C}
      - expect: {heat_modifier: 0}
      - set: {temperature: 41 °C}
      - expect: {heat_modifier: -2}
      - set: {race: griffin}
    expect: {heat_modifier: -12}
  gear counts in the first five degrees too:
    given: {temperature: 35 °C, wearing: [leather barding, saddlebags]}
    steps:
      - expect: {felt_in_heat: 35 °C, heat_modifier: -12}
      - {pass: 1 h, dice: [38, 39]}
    expect: {heat: 1}
  relief pauses the rolls and cures nothing:
    given: {temperature: 40 °C, heat: 1}
    steps:
      - pass: 20 min
      - set: {relief: yes}
      - pass: 1 h
      - expect: {is_hot: no, is_cool: no, heat: 1}
      - set: {relief: no}
      - {pass: 10 min, dice: [51]}
    expect: {heat: 2}
  the first eight levels of heat:
    given: {temperature: 40 °C}
    steps:
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 1, water_needed: 5}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 2, water_needed: 6, charisma: 5}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 3, water_needed: 6, charisma: 3, strength: 5}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 4, strength: 4, endurance: 4, agility: 4, perception: 5}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 5, perception: 4, intelligence: 4}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 6, strength: 3, endurance: 3, agility: 3}
      - {pass: 30 min, dice: [60]}
      - expect: {heat: 7, perception: 3, intelligence: 3}
      - {pass: 30 min, dice: [60]}
    expect: {heat: 8, strength: 2, endurance: 2, agility: 2, charisma: 3, luck: 5}
  lost Endurance makes the next roll harder:
    given: {temperature: 40 °C, heat: 4}
    steps:
      - {pass: 1 h, dice: [40, 41]}
    expect: {heat: 5}
  either die passes a cold flash:
    text: Intelligence and Charisma are down to 3, so each die needs 22 or less.
    given: {temperature: 40 °C, relief: yes, heat: 9}
    steps:
      - pass: 4 min 59 s
      - {pass: 1 s, dice: [23, 23]}
      - expect: {piling_on_clothes: yes}
      - {pass: 5 min, dice: [22, 90]}
      - expect: {piling_on_clothes: no}
      - {pass: 5 min, dice: [96, 96]}
      - expect: {piling_on_clothes: yes}
      - {pass: 5 min, dice: [96, 22]}
      - expect: {piling_on_clothes: no}
      - {pass: 10 min, dice: [1, 22, 90, 1]}
    expect: {piling_on_clothes: no}
  a numbed face makes the Charisma die harder:
    given: {temperature: 40 °C, relief: yes, heat: 9, cold: 4}
    steps:
      - {pass: 5 min, dice: [23, 16]}
      - expect: {piling_on_clothes: yes}
      - {pass: 5 min, dice: [23, 15]}
    expect: {piling_on_clothes: no}
  the heat roll comes before a cold flash in the same second:
    given: {temperature: 40 °C, heat: 9}
    steps:
      - {pass: 25 min, dice: [9, 9, 9, 9, 9, 9, 9, 9, 9, 9]}
      - expect: {unconscious: no}
      - {pass: 5 min, dice: [21]}
    expect: {heat: 10, unconscious: yes}

  # ---- Heat stroke ----

  heat stroke kills in half an hour:
    given: {temperature: 40 °C, heat: 10}
    steps:
      - pass: 29 min 59 s
      - expect: {dead: no}
      - pass: 1 s
    expect: {dead: yes}
  a drink and then shade save a character:
    given: {temperature: 40 °C, heat: 10}
    steps:
      - do: drink
      - pass: 29 min
      - expect: {heat: 10, drinks_today: 1}
      - set: {relief: yes}
      - pass: 4 min
    expect: {heat: 9, unconscious: no, dead: no}
  so do cool air and then a drink:
    given: {heat: 10}
    steps:
      - pass: 10 min
      - expect: {heat: 10}
      - do: drink
    expect: {heat: 9}
  only a drink taken during this heat stroke counts:
    given: {temperature: 40 °C, relief: yes, heat: 9}
    steps:
      - do: drink
      - set: {heat: 10}
      - expect: {heat: 10}
      - do: drink
      - expect: {heat: 9}
      - set: {heat: 10}
    expect: {heat: 10, drinks_today: 2}
  cooling alone saves nobody:
    given: {heat: 10}
    steps:
      - pass: 30 min
    expect: {dead: yes, heat: 10}

  # ---- Cooling down ----

  half an hour of cool clears the heat, before the sixth cold flash:
    given: {heat: 9}
    steps:
      - {pass: 29 min 59 s, dice: [90, 90, 90, 90, 90, 90, 90, 90, 90, 90]}
      - expect: {heat: 9, piling_on_clothes: yes}
      - pass: 1 s
    expect: {heat: 0, piling_on_clothes: no, endurance: 5, water_needed: 4}
  the cool must be unbroken:
    given: {heat: 2}
    steps:
      - pass: 20 min
      - set: {temperature: 35 °C}
      - pass: 1 min
      - set: {temperature: 20 °C}
      - pass: 29 min
    expect: {heat: 2}
  a colder place cures too, before its own roll:
    text: Endurance is back from 4 to 5 in time for the cold roll.
    given: {temperature: 0 °C, heat: 4}
    steps:
      - {pass: 30 min, dice: [50]}
    expect: {heat: 0, cold: 0}
  cooling down resets the heat's clock:
    given: {temperature: 40 °C, heat: 1}
    steps:
      - pass: 20 min
      - set: {temperature: 20 °C}
      - pass: 30 min
      - set: {temperature: 40 °C}
      - pass: 29 min 59 s
      - {pass: 1 s, dice: [51]}
    expect: {heat: 1}

  # ---- Water ----

  more than three hours of heat take half as much water again:
    given: {temperature: 36 °C, relief: yes}
    steps:
      - pass: 3 h
      - expect: {time_in_heat: 3 h, water_needed: 4}
      - pass: 1 s
      - expect: {water_needed: 6}
      - set: {heat: 2}
    expect: {water_needed: 8}
  time at exactly the hottest does not count:
    given: {temperature: 35 °C, relief: yes}
    steps:
      - pass: 4 h
    expect: {time_in_heat: 0, water_needed: 4}
  each day starts afresh:
    given: {temperature: 36 °C, relief: yes}
    steps:
      - do: drink
      - pass: 23 h
      - expect: {time_in_heat: 23 h, drinks_today: 1, water_needed: 6}
      - pass: 1 h
    expect: {time_in_heat: 0, drinks_today: 0, water_needed: 4}
