name: units

units:
  league: 3 marches
  march: {is: 1 mi, aliases: [marches]}
  round: 12 s
  hex: {is: 5 ft, aliases: [hexes]}
  AP: base

inputs:
  load: {type: lb, default: 7, min: 1, max: 100}
  pace: {type: ft/round, default: 30}
  lawn: {type: ft^2, default: 9}
  two: {type: integer, default: 2}

examples:
  time:
    expect: {1 min: 60 s, 1 h: 60 minutes, 1 day: 24 hours, 1 week: 7 days, 1 year: 365 days}
  length:
    expect: {1 inch: 2.54 cm, 1 ft: 304.8 mm, 1 yd: 3 feet, 1 mi: 1.609344 km, 1 km: 1000 m}
  mass:
    expect: {1 lb: 0.45359237 kg, 16 oz: 1 pound, 1 ton: 2000 lbs, 1 tonne: 1000000 g}
  volume:
    expect: {1 gal: 3.785411784 l, 1 cup: 8 fl oz, 1 quart: 2 pints, 1 l: 1000 ml}
  speed:
    expect: {60 mph: 88 ft/s, 36 km/h: 10 m/s, 1 mph: 1.609344 kph}
  area:
    expect: {lawn: 1 yd^2, 3 ft * 3 ft == lawn: yes, lawn / 3 ft: 1 yd, (2 ft) ^ 2: 4 ft^2}
  a ruleset adds units and aliases:
    expect: {5 round: 1 min, 3 hexes: 5 yd, pace: 6 hex/round, pace * 1 min: 150 ft}
  a unit may be measured in one that is defined later:
    expect: {1 league: 3 mi}
  a base unit is a dimension of its own:
    expect: {2/5 AP * 10: 4 AP, 1 AP/round * 1 min: 5 AP}
  amounts of one kind may follow each other:
    expect: {1 h 30 min: 90 min, 5 ft 6 inch: 66 inch}
  the longest spelling is read:
    expect: {8 fl oz: 1 cup, 0.9 lb/h * 10 h: 9 lb}
  a slash with spaces divides:
    expect: {6 lb / two: 3 lb, 8 lb/two: 4 lb}
  in is always the operator:
    expect: {"2 in [1, 2]": yes}
  a fraction without spaces is one number:
    expect: {1/2 h: 30 min, 6 mi / 2 h: 3 mph, (1 / 2 h) * 1 h: 1/2}
  as gives the plain number:
    expect: {88 ft/s as mph: 60, load as oz: 112, (load as lb) + 1: 8}
  units that cancel leave a plain number:
    expect: {1 h / 20 min: 3, 1 mi / 1 ft: 5280, 3 mph * 2 h / 1 mi: 6}
  units convert in sums and comparisons:
    expect: {1 ft + 6 inch: 1.5 ft, 1 kg > 2.2 lb: yes, 12 inch == 1 ft: yes, 70 min mod 1 h: 10 min}
  a bare zero fits any unit:
    expect: {load > 0: yes, load + 0: 7 lb, "max(0, -load)": 0, if two > 2 then load else 0: 0 kg}
  a bare default or bound is in the declared unit:
    steps:
      - expect: {load: 7 lb}
      - set: {load: 1600 oz}
    expect: {load: 100 lb}
  values as people type them:
    steps:
      - set: {load: 7 lbs}
      - expect: {90min: 1h30m, 1 1/2 h: 1.5 hours, load: 112 OZ}
