name: inputs

inputs:
  wet: flag
  vigour: {type: integer, default: 2 + 3, min: 0, max: 12, aliases: [VIG, life force]}
  spent: {type: integer, default: 0, max: vigour}
  held: {type: tools, default: spade}
  pack: {type: list of tools, default: []}

tables:
  tools:
    columns: {weight: lb, sharp: {type: flag, default: no}}
    rows:
      spade: {weight: 5}
      axe: {weight: 3, sharp: yes}

rules:
  slippery: wet and held.sharp

examples:
  an input without a default may stay unset while nothing reads it:
    expect: {vigour: 5}
  the short form gives only the type:
    given: {wet: YES, held: axe}
    expect: {slippery: yes}
  an alias names a given value:
    given: {vig: 7}
    steps:
      - expect: {vigour: 7}
      - set: {Life-Force: 8}
    expect: {vigour: 8}
  the bounds themselves may be given:
    given: {vigour: 0}
    steps: {set: {vigour: 12, spent: 12}}
    expect: {vigour: 12, spent: 12}
  a bound that moves clamps what is read:
    given: {spent: 5}
    steps: {set: {vigour: 3}}
    expect: {spent: 3}
  an inline row takes the defaults of its columns:
    given: {held: {name: Mallet, weight: 1 kg}}
    expect: {held.weight: 1000 g, held.sharp: no, held.name: Mallet}
  an inline row may start from a named one:
    given: {held: {like: axe, weight: 9 lb}}
    expect: {held.weight: 9 lb, held.sharp: yes}
  an inline row equals no named row:
    given: {held: {like: axe, name: axe}}
    expect: {held is axe: no, held in tools: no}
  named and inline rows mix in a list:
    given: {pack: [spade, {weight: 1 lb}]}
    expect: {sum(tool.weight for tool in pack): 6 lb}
