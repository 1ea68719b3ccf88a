name: operators

inputs:
  zero: {type: integer, default: 0}
  two: {type: integer, default: 2}
  seven: {type: integer, default: 7}
  on: {type: flag, default: yes}
  off: {type: flag, default: no}
  unset: flag

rules:
  minus: {given: {a: integer, b: {type: integer, default: 1}}, is: a - b}

# Constants are worked out while checking and inputs during play, so most cases have both.
examples:
  products bind tighter than sums:
    expect: {1 + 2 * 3: 7, 1 + two * seven: 15, (1 + two) * seven: 21, 1 + seven mod 4: 4}
  equals go from the left:
    expect: {10 - 3 - 2: 5, seven - two - 1: 4, 12 / two / two: 3, two * seven mod 4: 2}
  division is exact:
    expect: {7 / 2: 3.5, seven / two: 3.5, two / seven * seven: 2}
  as binds tighter than a product and looser than a sign:
    expect: {2 ft * 1 yd as ft: 6 ft, -1 yd as ft: -3, -40 °C as °F: -40}
  a power binds tighter than a sign:
    expect: {-2 ^ 2: -4, -two ^ 2: -4, (-two) ^ 2: 4, two ^ 3 ^ 2: 512}
  exponents may be zero or negative:
    expect: {2 ^ -2: 1/4, two ^ -two: 1/4, seven ^ zero: 1, (1/2) ^ two: 1/4, (-1) ^ seven: -1}
  mod takes the sign of the divisor:
    expect: {-7 mod 3: 2, -seven mod 3: 2, seven mod -3: -2, 7.5 mod two: 1.5}
  comparisons at their boundary:
    expect: {two < 2: no, two <= 2: yes, two > 2: no, two >= 2: yes, two == 2: yes, two != 2: no}
  is and is not:
    expect: {two is 2: yes, two is not 2: no, on is not off: yes}
  in and not in:
    expect: {"two in [1, 2]": yes, "seven in [1, 2]": no, "seven not in [1, 2]": yes}
  comparisons chain:
    expect: {0 < two <= 2: yes, 0 < zero <= 5: no, 0 < seven <= 5: no, 3 > 2 > 1: yes}
  a sum binds tighter than a comparison:
    expect: {two + 5 == seven: yes}
  not binds tighter than and, and and tighter than or:
    expect:
      on or on and off: yes
      (on or on) and off: no
      not off and off: no
      not two > 5: yes
      not not on: yes
  logic stops as soon as it knows:
    expect: {on or unset: yes, off and unset: no, zero != 0 and 1 / zero > 1: no}
  if is loosest and reads only one side:
    expect: {if on then 1 else 2 + 10: 1, if off then 1 / zero else 2: 2}
  an else belongs to the nearest if:
    expect:
      if on then if off then 1 else 2 else 3: 2
      if off then 1 else if off then 2 else 3: 3
  printed signs mean what they look like:
    expect: {seven − two: 5, seven × two: 14, 8 ÷ two: 4, two ≤ 2: yes, two ≥ 3: no, two ≠ 3: yes}
  positional arguments come before named ones:
    expect: {"minus(5, 3)": 2, "minus(5, b = 2)": 3, "minus(b = 5, a = 1)": -4, minus(5): 4}
