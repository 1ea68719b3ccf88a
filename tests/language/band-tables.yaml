name: band-tables

tables:
  closed:
    key: integer
    type: text
    rows: {-8 or less: a, -7 to -1: b, 0: c, 1-5: d, 6–19: e, 20+: f}
  rising:
    key: number
    type: text
    rows: {below 10: a, from 10: b, above 20: c, 30 or more: d}
  falling:
    key: number
    type: text
    rows: {up to 3: a, below 10: b, up to 20: c, above 20: d}
  patchy:
    key: number
    type: text
    rows: {7-8: b, 1-2: a, otherwise: rest}
  winds:
    key: mph
    columns: {chill: Δ°C, loud: {type: flag, default: no}}
    rows:
      below 10: {chill: 0}
      from 10: {chill: -3}
      from 50 km/h: {chill: -18 °F, loud: yes}
  frosts:
    key: °F
    type: integer
    rows: {below -10 °C: 2, -10 to 0 °C: 1, above 32: 0}
  lower: {key: lb, round: down, type: text, rows: &printed {0-5: light, 6-10: heavy}}
  upper: {key: lb, round: up, type: text, rows: *printed}
  closer: {key: lb, round: nearest, type: text, rows: *printed}

examples:
  closed bands hold both ends, and whole numbers leave no gap:
    expect:
      closed(-99): a
      closed(-8): a
      closed(-7): b
      closed(-1): b
      closed(0): c
      closed(1): d
      closed(5): d
      closed(6): e
      closed(19): e
      closed(20): f
      closed(99): f
  from and above run until the next band:
    expect: {rising(9.99): a, rising(10): b, rising(20): b, rising(20.01): c, rising(30): d}
  up to and below run from the band before:
    expect: {falling(3): a, falling(3.01): b, falling(10): c, falling(20): c, falling(20.01): d}
  otherwise takes all that is left:
    expect: {patchy(0): rest, patchy(2): a, patchy(2.5): rest, patchy(7): b, patchy(9): rest}
  a key is converted, and a row may have columns:
    expect:
      winds(16 km/h).chill: 0 Δ°C
      winds(16.09344 km/h).chill: -3 Δ°C
      winds(31 mph).loud: no
      winds(50 km/h).chill: -10 Δ°C
  a band may have a unit of its own:
    expect: {frosts(13.9 °F): 2, frosts(14 °F): 1, frosts(0 °C): 1, frosts(0.1 °C): 0}
  round down:
    expect: {lower(5.9 lb): light, lower(6 lb): heavy, lower(10.9 lb): heavy}
  round up:
    expect: {upper(5 lb): light, upper(81 oz): heavy}
  round to the nearest:
    expect: {closer(5.49 lb): light, closer(5.5 lb): heavy}
