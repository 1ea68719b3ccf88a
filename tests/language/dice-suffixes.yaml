name: dice-suffixes

inputs:
  two: {type: integer, default: 2}

state:
  got: list of integer

actions:
  keep: {do: "got = [4d6kh3, 2d20kl1]"}
  drop: {do: "got = [3d6dh1, 4d6dl2]"}
  too many: {do: "got = [2d6kh3, 2d6dl3]"}
  computed: {do: "got = [3d6kh(two), d6ro<(two + 1), d6min(two), 2d6cs>(two)]"}
  once: {do: got = 2d6ro<3}
  until clear: {do: got = d6rr<3}
  compared: {do: "got = [2d6ro<=2, 2d6rr>4, 2d6ro>=5, 2d6rr==1, d4rr!=2]"}
  explode: {do: got = d6!}
  best of each: {do: "got = [2d6!kh1, 2d6!!kh1]"}
  coin: {do: got = d2!}
  one coin: {do: got = d2!!}
  bounded: {do: "got = [3d6min3, 3d6max4]"}
  counted: {do: "got = [5d10cs>=8, 2d6!cs>4]"}
  both orders: {do: "got = [2d6kh1ro<4, 2d6ro<4kh1]"}
  compound: {do: got = 2d6!!kh1}

examples:
  keep the highest or the lowest:
    steps: {do: keep, dice: [3, 1, 6, 3, 15, 4]}
    expect: {got: [12, 4]}
  drop the highest or the lowest:
    steps: {do: drop, dice: [5, 2, 5, 1, 6, 2, 4]}
    expect: {got: [7, 10]}
  keep or drop more than there are:
    steps: {do: too many, dice: [2, 3, 2, 3]}
    expect: {got: [5, 0]}
  the number may be a formula:
    steps: {do: computed, dice: [1, 2, 3, 2, 6, 1, 2, 3]}
    expect: {got: [5, 6, 2, 1]}
  a single reroll stands, and comes after all the dice:
    steps: {do: once, dice: [2, 3, 1]}
    expect: {got: 4}
  reroll until clear:
    steps: {do: until clear, dice: [1, 2, 1, 3]}
    expect: {got: 3}
  a reroll takes any comparison:
    steps: {do: compared, dice: [2, 3, 6, 5, 4, 6, 1, 5, 4, 6, 1, 2, 1, 4, 1, 3, 2]}
    expect: {got: [9, 5, 10, 6, 2]}
  only a highest face explodes:
    steps: {do: explode, dice: [6, 6, 5]}
    expect: {got: 17}
  one mark adds a die, and two add into the same die:
    steps: {do: best of each, dice: [6, 3, 4, 6, 3, 4]}
    expect: {got: [6, 10]}
  a die explodes twenty times at most:
    steps:
      - do: coin
        dice: &heads [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
      - expect: {got: 42}
      - {do: one coin, dice: *heads}
    expect: {got: 42}
  min and max work on each die:
    steps: {do: bounded, dice: [1, 3, 5, 1, 4, 6]}
    expect: {got: [11, 9]}
  count the dice that pass:
    steps: {do: counted, dice: [7, 8, 10, 1, 9, 6, 4, 5]}
    expect: {got: [3, 2]}
  suffixes go in the order written:
    steps: {do: both orders, dice: [1, 3, 2, 1, 3, 5, 2]}
    expect: {got: [2, 5]}
  one die is finished before the next:
    steps: {do: compound, dice: [6, 6, 6, 1, 2]}
    expect: {got: 13}
