title: a party through every kind of step
rules: ./camp.yaml
party:
  Ida: {appetite: 2}
  Old Tom: {}
steps:
  - text: Without `who`, a step is for everybody. Time always is.
  - set: {raining: yes, coins: 1}
  - pass: 1 h
  - expect: {raining: yes, coins: 1, awake: 1 h}
  - {expect: {hunger: 2}, who: Ida}
  - {expect: {hunger: 1}, who: old-tom}

  - text: Until stops everybody as soon as it turns true for anybody.
  - {pass: 8 h, until: hunger >= 4}
  - expect: {awake: 2 h}

  - text: It holds for Ida already, so now it waits for Tom.
  - {pass: 8 h, until: hunger >= 3}
  - expect: {awake: 3 h}

  - text: Faces go by name, or in a plain list for one character.
  - {do: gamble, dice: {Ida: [6], Old Tom: [2]}}
  - {do: gamble, who: Old Tom, dice: [1]}
  - {expect: {coins: 7}, who: Ida}
  - {expect: {coins: 4}, who: [Old Tom]}

  - text: Whoever has no faces given rolls freely.
  - {do: gamble, dice: {Ida: [1]}}
  - {expect: {5 <= coins <= 10: yes}, who: Old Tom}

  - text: When picks the characters.
  - {do: eat, when: hunger > 5}
  - {set: {appetite: 3}, when: hunger == 0}
  - {expect: {hunger: 0, appetite: 3}, who: Ida}
  - {expect: {hunger: 3}, when: appetite == 1}

  - text: Ida cannot eat, so nobody does.
  - {do: eat, refused: yes}
  - {expect: {hunger: 3}, who: Old Tom}

  - text: A latecomer has the inputs that were set for everybody, and nothing else.
  - join: {Wren: {}, Yorick: {raining: no, appetite: 7}}
    dice: {Yorick: [5]}
  - {expect: {raining: yes, appetite: 1, coins: 0, awake: 0 h}, who: Wren}
  - {expect: {raining: no, coins: 5}, who: Yorick}

  - text: Those who have left take no part.
  - leave: [Ida, Yorick]
  - leave: Old Tom
  - {do: gamble, dice: [3]}
  - expect: {coins: 3}
