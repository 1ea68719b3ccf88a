name: actions
stop_when: gone

state:
  water: {type: fl oz, start: 20}
  asleep: flag
  gone: flag
  trail: list of text

actions:
  drink:
    given: {amount: {type: fl oz, default: 8}}
    requires:
      - not asleep
      - {is: water >= amount, text: there is not that much left}
    do: water -= amount
  gulp: {do: [drink(amount = 1 pint), drink(), trail += "gulped", belch]}
  belch: {hidden: yes, do: trail += "belched"}
  depart: {do: [gone = yes, trail += "waved"]}

examples:
  a parameter has its default:
    steps: {do: drink}
    expect: {water: 12 fl oz}
  an argument is converted:
    steps: {do: drink, with: {amount: 2.5 cups}}
    expect: {water: 0}
  each requirement must hold, and a refusal changes nothing:
    steps:
      - {do: drink, with: {amount: 21 fl oz}, refused: yes}
      - set: {asleep: yes}
      - {do: drink, refused: yes}
    expect: {water: 20 fl oz}
  a step skips an action that is not allowed, and can run a hidden one:
    steps: {do: gulp}
    expect: {water: 4 fl oz, trail: [gulped, belched]}
  a list of steps runs to its end:
    steps: {do: depart}
    expect: {trail: [waved]}
  every action is refused while stop_when holds:
    given: {gone: yes}
    steps: {do: depart, refused: yes}
    expect: {trail: []}
