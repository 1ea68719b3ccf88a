name: effects

inputs:
  on:
    type: list of [plus, more, twice, thrice, raised, lowered, fixed, refixed, huge, loud]
    default: []
  score: {type: number, default: 10, max: 500}
  voice: {type: [soft, loud], default: soft}

rules:
  derived: score + 1
  armour: 0
  title: '"nobody"'

effects:
  e fixed: {when: fixed in on, set: {score: 7}}
  e lowered: {when: lowered in on, at_most: {score: 15}}
  e raised: {when: raised in on, at_least: {score: 30}}
  e twice: {when: twice in on, multiply: {score: 2}}
  e thrice: {when: thrice in on, multiply: {score: 3}}
  e plus: {when: plus in on, add: {score: 2}}
  e more: {when: more in on, add: {score: base(score) / 2}}
  e refixed: {when: refixed in on, set: {score: 8}}
  e huge: {when: huge in on, set: {score: 1000}}
  e loud: {when: loud in on, set: {voice: loud, title: the crier}}
  famous: {when: derived > 20, add: {armour: 10}}
  always: {add: {armour: 1}}

examples:
  an effect that is not active does nothing:
    expect: {score: 10, e_plus: no}
  an effect reads as a flag, and base leaves it out:
    given: {on: plus}
    expect: {e_plus: yes, score: 12, base(score): 10}
  an effect with neither when nor lasts is always on:
    expect: {always: yes, armour: 1, base(armour): 0}
  rules and other effects see the changed value:
    given: {on: twice}
    expect: {derived: 21, base(derived): 21, famous: yes, armour: 11}
  adds are summed:
    given: {on: [plus, more]}
    expect: {score: 17}
  factors multiply, after the adds:
    given: {on: [plus, twice, thrice]}
    expect: {score: 72}
  at_least comes after the factors:
    given: {on: [twice, raised]}
    steps: [expect: {score: 30}, set: {score: 16}]
    expect: {score: 32}
  at_most comes after at_least:
    given: {on: [raised, lowered]}
    expect: {score: 15}
  at_most leaves a lower value alone:
    given: {on: lowered}
    expect: {score: 10}
  set comes after all of them:
    given: {on: [fixed, plus, twice, raised, lowered]}
    expect: {score: 7}
  the latest set wins:
    given: {on: [refixed, fixed]}
    expect: {score: 8}
  the bounds come last:
    given: {on: huge}
    expect: {score: 500}
  set works on any type:
    given: {on: loud}
    expect: {voice: loud, title: the crier}
  an effect leaves nothing behind:
    given: {on: [plus, twice]}
    steps: {set: {on: []}}
    expect: {score: 10}
