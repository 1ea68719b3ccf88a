name: rolled-tables

inputs:
  luck: {type: integer, default: 0}

state:
  met: list of text
  coins: integer

tables:
  passer_by: {type: text, rows: [wolves, bandits, a pedlar]}
  road:
    roll: d100
    type: text
    rows:
      01-50: nobody
      51–95: "{2d4} geese"
      96–00: a pedlar with {wares()}
  wares: {roll: 2d6, type: text, rows: {2-6: pins, 7: pots, 8-12: pies}}
  finds:
    roll: d6 + luck
    columns: {what: text, worth: integer}
    rows:
      up to 6: {what: a purse, worth: 2d6}
      7+: {what: a ring, worth: 50}

actions:
  travel: {do: met += road()}
  search:
    do: [let find = finds(), met += find.what, coins += find.worth]

examples:
  listed rows have a face each:
    steps: {roll: passer_by(), dice: [3], gives: a pedlar}
  the roll picks the row:
    steps: [{do: travel, dice: [1]}, {do: travel, dice: [50]}]
    expect: {met: [nobody, nobody]}
  a text cell rolls the dice in its braces:
    steps: {do: travel, dice: [51, 3, 4]}
    expect: {met: [7 geese]}
  00 is 100, and a cell may roll on another table:
    steps: [{do: travel, dice: [100, 3, 4]}, {do: travel, dice: [96, 6, 6]}]
    expect: {met: [a pedlar with pots, a pedlar with pies]}
  one roll serves several columns:
    steps: {do: search, dice: [6, 2, 3]}
    expect: {met: [a purse], coins: 5}
  the roll may read the character:
    given: {luck: 1}
    steps: {do: search, dice: [6]}
    expect: {met: [a ring], coins: 50}
  a step of an example may roll on a table by itself:
    steps: {roll: wares(), dice: [1, 5], gives: pins}
