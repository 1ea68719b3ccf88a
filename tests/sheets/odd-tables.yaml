name: odd-tables
tables:
  sizes:
    rows: {small: {}, '7': {text: A note.}}
  things:
    columns:
      size: [small, 'very large']
      tags: list of text
      parts: list of sizes
      loads: list of lb
      pace: ft/s
      odds: number
      found: lb
    rows:
      '1': {size: small, tags: ['a, b', c], parts: [small], loads: [-1, 1/3], pace: 30, odds: 25%, found: d4 * 1 kg}
      =x: {size: very large, tags: [], parts: [], loads: [], pace: 1 mph, odds: 1500, found: 0}
  from_zero: {roll: d100 - 1, type: integer, rows: {00: 1, 01-99: -d4}}
  rest: {roll: 2d6 - 7, type: flag, rows: {-5 to -1: yes, 0: no, otherwise: yes}}
  one_die: {roll: d(66), type: text, rows: {1-65: a, 66: '{from_zero()} and {rest()}'}}
  reach: {key: yd, round: up, type: sizes, rows: {0-20: small, 21+: small}}
  by_size: {key: sizes, type: integer, rows: {small: 1, otherwise: 2}}
  coins: {type: integer, weights: {5: 3, 10: 1}}
  figures: {type: integer, rows: [3, 1, 3]}
