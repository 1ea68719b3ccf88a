# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: foe/magical-warmth
title: Magical warmth
text: >-
  Ways for magic to keep out the cold. A spell warms the air around a character by {spell_warmth}
  for {spell_time}, and is a curse in the desert. An enchanted cloak adds
  {warmths.rows.enchanted.adds}. What either costs is left to the GM.
credit: This project's own house rule.
extends: foe/exposure

add:
  warmths.rows.enchanted: {adds: 20 °C}
  gear.rows.ember cloak: {weight: 2 lb, warmth: enchanted}

rules:
  spell_warmth: {type: Δ°C, is: 15 °C, text: What the spell adds to the air.}
  spell_time: {is: 1 h, text: How long the spell lasts.}

effects:
  magically_warmed:
    lasts: spell_time
    text: The air shimmers, as it does over a hearth.
    add: {temperature: spell_warmth}

actions:
  cast_warmth:
    text: Have the spell cast on this character. Casting it again starts its {spell_time} afresh.
    do: magically_warmed = yes

examples:
  the spell adds 15 degrees for an hour:
    given: {temperature: -5 °C, cold: 3}
    steps:
      - do: cast_warmth
      - pass: 59 min 59 s
      - expect: {temperature: 10 °C, cold: 0}
      - pass: 1 s
    expect: {temperature: -5 °C, is_cold: yes}
  a second casting is longer, and no warmer:
    given: {temperature: -5 °C}
    steps:
      - do: cast_warmth
      - pass: 30 min
      - do: cast_warmth
      - pass: 59 min
    expect: {temperature: 10 °C}
  it lets healing work out in the snow:
    given: {temperature: -5 °C, cold: 10, frostbitten: [nose]}
    steps:
      - do: cast_warmth
      - do: heal
    expect: {cold: 9, frostbitten: []}
  it makes a warm day a hot one:
    given: {temperature: 30 °C}
    steps:
      - do: cast_warmth
    expect: {is_hot: yes, heat_modifier: -10}
  the cloak is worth 20 degrees, and only its weight in the heat:
    given: {temperature: -14 °C, wearing: [ember cloak]}
    expect: {felt_in_cold: 6 °C, is_cold: no, heat_modifier: -2}
