name: clock
text: The time of day, and triggers that fire at one.
stop_when: dead

inputs:
  case: {type: [none, dawn, bells, moved, noon, midnight, hourly, nightly], default: none}
  waking: {type: h, default: 7:00}
  willing: {type: flag, default: yes}
  nap: {type: min, default: 0:20}

state:
  rung: list of h
  dead: flag
  sunned: {type: h, rate: 1, while: light is day}
  tide: {type: number, rate: (if today mod 2 == 1 then 1 else -1) / 1 h}

tables:
  daylight:
    key: h
    type: [night, day]
    rows: {below 6:00: night, from 6:00: day, from 18:30:15: night}

rules:
  light: daylight(time_of_day)

triggers:
  cockcrow: {at: 6:00, while: case is dawn and willing, do: rung += now}
  bells: {at: [12:00, 0:00, 18:30:15, 12:00], while: case is bells, do: rung += now}
  rise: {at: waking, while: case is moved, do: rung += now}
  noon: {when: time_of_day == 12:00, while: case is noon, do: rung += now}
  third day: {when: today == 3, while: case is midnight, do: rung += now}
  strike: {when: 'floor(now, 1 h) mod 2 h == 1 h', while: case is hourly, do: rung += now}
  shiver: {every: if light is night then 1:30 else 24 h, while: case is nightly, do: rung += now}

examples:
  a game starts at midnight of day one:
    expect: {now: 0 h, time_of_day: 0:00, today: 1}
  or when it says:
    starts: 18:30:15
    expect: {now: 0 h, time_of_day: 18:30:15, today: 1}
  the day turns at midnight, and the time of day never shows 24 hours:
    starts: 22:00
    steps:
      - pass: 1:59:59
      - expect: {time_of_day: 23:59:59, today: 1}
      - pass: 1 s
      - expect: {time_of_day: 0:00, today: 2, now: 2 h}
      - pass: 49 h
    expect: {time_of_day: 1:00, today: 4, now: 51 h}
  the clock is everybody's, whenever they joined and stopped or not:
    party: {Ada: {dead: yes}}
    steps:
      - pass: 25 h
      - join: {Bo: {}}
    expect: {now: 25 h, time_of_day: 1:00, today: 2}
  a time is an amount of time:
    given: {waking: 6:45}
    steps: {pass: 1:30}
    expect:
      now: 90 min
      waking: 6.75 h
      nap: 20 min
      6:00 + 30 min: 6:30
      18:30:15 as s: 66615
      2 * 0:45: 1.5 h
  a band may start at a time:
    starts: 18:30:14
    steps:
      - expect: {light: day}
      - pass: 1 s
    expect: {light: night}
  a meter follows the bands of the clock:
    steps: {pass: 2 days}
    expect: {sunned: 25:00:30}
  a rate follows the day:
    starts: 20:00
    steps: {pass: 30 h}
    expect: {tide: -18}
  an interval follows the clock:
    starts: 2:00
    given: {case: nightly}
    steps: {pass: 19 h}
    expect: {rung: [1:30, 3:00, 16:30:15, 18:00:15]}
  a condition may round the clock:
    given: {case: hourly}
    steps: {pass: 6 h}
    expect: {rung: [1 h, 3 h, 5 h]}
  the time of day may be tested with equals:
    starts: 11:00
    given: {case: noon}
    steps: {pass: 30 h}
    expect: {rung: [1 h, 25 h]}
  and so may the day:
    starts: 11:00
    given: {case: midnight}
    steps: {pass: 5 days}
    expect: {rung: [37 h]}
  at fires once a day, in the second that brings the clock there:
    starts: 5:00
    given: {case: dawn}
    steps:
      - pass: 0:59:59
      - expect: {rung: []}
      - pass: 1 s
      - expect: {rung: [1 h]}
      - set: {willing: yes}
      - pass: 2 days
    expect: {rung: [1 h, 25 h, 49 h]}
  it does not fire in the second that the game starts in:
    starts: 6:00
    given: {case: dawn}
    steps: {pass: 24 h}
    expect: {rung: [24 h]}
  nor for somebody who joins in that second:
    party: {Ada: {}}
    given: {case: dawn}
    steps:
      - pass: 6 h
      - join: {Bo: {}}
      - pass: 1 h
      - {expect: {rung: []}, who: Bo}
  at takes a list, in any order, and a repeat counts once:
    given: {case: bells}
    steps: {pass: 24 h}
    expect: {rung: [12:00, 18:30:15, 24:00]}
  at takes a formula, for each character:
    party: {Ada: {}, Bo: {waking: 9:15}}
    given: {case: moved}
    steps:
      - pass: 12 h
      - {expect: {rung: [7:00]}, who: Ada}
      - {expect: {rung: [9:15]}, who: Bo}
  the time is rounded up:
    given: {case: moved, waking: 10.2 s}
    steps: {pass: 1 min}
    expect: {rung: [11 s]}
  and taken modulo a day:
    party: {Ada: {waking: 26 h}, Bo: {waking: -1 h}, Cy: {waking: 86399.5 s}}
    given: {case: moved}
    steps:
      - pass: 24 h
      - {expect: {rung: [2 h]}, who: Ada}
      - {expect: {rung: [23 h]}, who: Bo}
      - {expect: {rung: [24 h]}, who: Cy}
  the time is read before the second passes, so moving it to the present fires nothing:
    given: {case: moved}
    steps:
      - pass: 5 h
      - set: {waking: 5:00}
      - pass: 1 h
      - expect: {rung: []}
      - set: {waking: 6:00:01}
      - pass: 1 h
    expect: {rung: [6:00:01]}
  it is dropped if its while fails, and is not made up for:
    given: {case: dawn, willing: no}
    steps:
      - pass: 6 h
      - set: {willing: yes}
      - pass: 23 h
    expect: {rung: []}
  it is dropped if its owner is stopped:
    given: {case: dawn, dead: yes}
    steps:
      - pass: 6 h
      - set: {dead: no}
      - pass: 24 h
    expect: {rung: [30 h]}
  a pass may last until a time of day:
    starts: 22:00
    steps: {pass: until 6:00}
    expect: {now: 8 h, time_of_day: 6:00}
  which is a whole day if the clock shows it already:
    starts: 6:00
    steps: {pass: until 6:00}
    expect: {now: 24 h}
  or until midnight:
    starts: 23:00
    steps: {pass: until 0:00}
    expect: {now: 1 h, today: 2}
  such a pass may still end early:
    starts: 22:00
    steps: {pass: until 12:00, until: light is day}
    expect: {now: 8 h}
  each round of a repeat finds the next such time:
    starts: 5:00
    steps: {repeat: 3, steps: {pass: until 6:00}}
    expect: {now: 49 h}
