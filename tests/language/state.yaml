name: state

inputs:
  body: {type: integer, default: 5}
  blessed: {type: flag, default: no}

state:
  health: {type: integer, start: most, min: 0, max: most + 2, aliases: HP}
  purse: {type: integer, start: 50, max: body * 4}
  seen: integer
  asleep: flag
  walked: mi
  scars: list of text
  stance: [standing, prone]
  home: places

tables:
  places:
    rows: {hut: {}, hall: {}}

rules:
  most: body * 2

effects:
  blessing: {when: blessed, add: {body: 1, most: 100}}

actions:
  alter:
    given: {by: integer}
    do: [health += by, seen = health]

examples:
  a start that is left out:
    expect: {seen: 0, asleep: no, walked: 0 mi, scars: [], stance: standing, home: hut}
  a start reads rules of inputs:
    given: {body: 7}
    expect: {health: 14}
  a start is worked out before any effect:
    given: {blessed: yes}
    expect: {health: 10, most: 112}
  a start is worked out only once:
    steps: {set: {body: 9}}
    expect: {health: 10}
  a start is clamped:
    expect: {purse: 20}
  the GM may give and set state:
    given: {hp: 3}
    steps: {set: {stance: prone}}
    expect: {health: 3, stance: prone}
  state is clamped from above as it is stored:
    steps: {do: alter, with: {by: 5}}
    expect: {seen: 12}
  state is clamped from below as it is stored:
    steps: {do: alter, with: {by: -11}}
    expect: {seen: 0}
  state is clamped as the character settles, and what is lost stays lost:
    steps:
      - set: {body: 2}
      - expect: {health: 6}
      - set: {body: 5}
    expect: {health: 6}
