name: lists

inputs:
  pack: {type: list of things, default: [rope, lamp, rope]}
  scores: {type: list of integer, default: [3, 1, 2]}
  votes: {type: list of flag, default: [yes, no]}
  legs: {type: list of mi, default: [1, 880 yd]}
  moods: {type: "list of [calm, wild]", default: [wild]}

tables:
  things:
    columns: {weight: lb, bright: {type: flag, default: no}}
    rows:
      rope: {weight: 10}
      lamp: {weight: 2, bright: yes}
      chalk: {weight: 4 oz}

examples:
  order and repeats are kept:
    expect:
      pack: [rope, lamp, rope]
      pack == [rope, rope, lamp]: no
      scores == [3, 1, 2]: yes
  functions take the list itself:
    expect:
      sum(scores): 6
      count(pack): 3
      min(scores): 1
      max(scores): 3
      any(votes): yes
      all(votes): no
      sum(legs): 1.5 mi
  functions go through the items:
    expect:
      sum(item.weight for item in pack): 22 lb
      min(item.weight for item in pack): 2 lb
      max(n * 2 for n in scores): 6
      any(item.bright for item in pack): yes
      all(item.weight > 1 lb for item in pack): yes
  if picks the items:
    expect:
      sum(item.weight for item in pack if not item.bright): 20 lb
      count(item for item in pack if item is rope): 2
      all(item.bright for item in pack if item.weight < 5 lb): yes
  one for may stand in another:
    expect:
      sum(count(b for b in scores if b < a) for a in scores): 3
  an empty list:
    given: {pack: [], scores: [], votes: []}
    expect:
      sum(scores): 0
      sum(item.weight for item in pack): 0 lb
      count(pack): 0
      any(votes): no
      all(votes): yes
      pack == []: yes
      rope in pack: no
  plus joins lists:
    expect:
      scores + [9] + scores: [3, 1, 2, 9, 3, 1, 2]
      pack + [chalk]: [rope, lamp, rope, chalk]
      legs + [5280 ft]: [1 mi, 0.5 mi, 1 mi]
      count([chalk] + pack): 4
  membership:
    expect: {lamp in pack: yes, chalk in pack: no, calm not in moods: yes, 2640 ft in legs: yes}
  the name of a table is the list of its rows:
    expect:
      things: [rope, lamp, chalk]
      sum(thing.weight for thing in things if thing not in pack): 4 oz
