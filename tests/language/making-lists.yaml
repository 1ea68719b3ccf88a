name: making lists

inputs:
  pool: {type: list of integer, default: [6, 1, 4, 4]}
  level: {type: integer, default: 3}
  quiver: {type: list of kit, default: [2 × arrow, rope]}
  moods: {type: "list of [calm, wild]", default: [2 x wild, calm]}

state:
  deck: {type: list of kit, start: [rope, 2 x arrow, lamp]}
  hand: list of kit
  total: integer

tables:
  kit:
    columns:
      weight: lb
      burns: {type: flag, default: no}
    rows:
      rope: {weight: 10}
      lamp: {weight: 2, burns: yes}
      arrow: {weight: 1/20, burns: yes}
      2 x 4: {weight: 9}
  trades:
    columns: {starts_with: list of kit}
    rows:
      archer: {starts_with: [rope, 3 × arrow]}
      joiner: {starts_with: [2 x 4, 2 × 2 x 4]}

actions:
  draw:
    do:
      - let card = pick(deck)
      - deck -= card
      - hand += card
  climb:
    do:
      - for: n in 2 to level + 1 if n != 3
        do: total = 10 * total + n
  stumble:
    do:
      - for: n in 1 to d4
        do: total += n
  restock:
    given: {bought: list of kit}
    do: hand += bought + level * [arrow]

examples:
  a for in square brackets makes a new list:
    expect:
      '[f for f in pool if f >= 4]': [6, 4, 4]
      '[f * 2 for f in pool]': [12, 2, 8, 8]
      '[f for f in pool if f > 6]': []
      '[x.weight for x in quiver]': [0.05 lb, 0.8 oz, 10 lb]
      '[[f, 0] for f in pool if f < 4]': [[1, 0]]
      '[x for x in kit if x.burns]': [lamp, arrow]
      pool: [6, 1, 4, 4]
  a range has both its ends:
    expect:
      '[n for n in 1 to level]': [1, 2, 3]
      '[n for n in -1 to 1]': [-1, 0, 1]
      '[n for n in level to level]': [3]
      '[n for n in level - 1 to level * 2 if n mod 2 == 0]': [2, 4, 6]
      sum(sum(k for k in 1 to n) for n in 1 to level): 10
  a range whose end is the lower is empty:
    expect:
      '[n for n in level to 1]': []
      sum(n for n in 1 to 0): 0
  a step goes through a range:
    steps: [{do: climb}]
    expect: {total: 24}
  the ends of a range are rolled once, from the first:
    steps:
      - {do: stumble, dice: [3]}
      - {roll: '[n for n in d4 to 2d4]', dice: [3, 1, 4], gives: [3, 4, 5]}
    expect: {total: 6}
  places count from one:
    expect:
      'pool[1]': 6
      'pool[count(pool)]': 4
      'pool[pool[2] + 1]': 1
      'quiver[3].weight': 10 lb
      'kit[2]': lamp
      '[[1, 2], [3]][2][1]': 3
  first gives the first that there is:
    expect:
      first(pool): 6
      first(f for f in pool if f < 5): 1
      first(x for x in deck if x.burns): arrow
      first(x.weight for x in deck): 10 lb
      first(deck).weight: 10 lb
  pick rolls one die with a face for each item:
    steps:
      - {roll: pick(pool), dice: [2], gives: 1}
      - {roll: pick(deck), dice: [4], gives: lamp}
      - {roll: pick(kit).weight, dice: [1], gives: 10 lb}
      - {roll: 'pick([n * n for n in 1 to 5])', dice: [4], gives: 16}
  pick rolls nothing for a list of one:
    steps:
      - {roll: 'pick([7]) + d6', dice: [5], gives: 12}
  a deck is drawn from with pick and minus:
    steps:
      - {do: draw, dice: [3]}
      - {do: draw, dice: [3]}
      - {do: draw, dice: [1]}
      - expect: {deck: [arrow]}
      - {do: draw, dice: []}
    expect: {deck: [], hand: [arrow, lamp, rope, arrow]}
  a list is multiplied:
    steps:
      - {do: restock, with: {bought: [2 x lamp]}}
    expect:
      '2 * [1, 2]': [1, 2, 1, 2]
      '[1] * level': [1, 1, 1]
      0 * pool: []
      (1 - level) * pool: []
      quiver == 2 * [arrow] + [rope]: yes
      hand: [lamp, lamp, arrow, arrow, arrow]
  items are counted in a default, a start and a cell:
    expect:
      quiver: [arrow, arrow, rope]
      moods: [wild, wild, calm]
      deck: [rope, arrow, arrow, lamp]
      trades.archer.starts_with: [rope, arrow, arrow, arrow]
  items are counted in given and expected values:
    given: {quiver: [20 × arrow, 0 x lamp, 1 x rope], hand: [lamp, lamp, lamp]}
    expect: {count(quiver): 21, 'quiver[21]': rope, hand: [3 × lamp]}
  a row that has that very name is not counted:
    given: {quiver: [2 x 4]}
    expect:
      sum(x.weight for x in quiver): 9 lb
      sum(x.weight for x in trades.joiner.starts_with): 27 lb
