name: named-tables

inputs:
  mount: {type: beasts, default: mule}
  skill: {type: integer, default: 2}

tables:
  lands:
    columns: {warmth: °C}
    rows: {hills: {warmth: 5}, dunes: {warmth: 95 °F}}
  beasts:
    columns:
      carries: lb
      home: lands
      tame: {type: flag, default: yes}
      call: {type: text, default: silence}
      roams: {type: list of lands, default: []}
    rows:
      war mule: {like: pack mule, tame: no}
      pack mule: {like: mule, carries: 300}
      mule: {carries: 200, home: hills, call: bray, text: Stubborn., ruling: It counts as tame.}
      camel:
        carries: beasts.mule.carries + skill * 50 lb
        home: dunes
        call: "{skill + 1} grunts at {lands.hills.warmth}, {{loudly}}"
        roams: [dunes, hills]
      ox: {carries: 100 kg, home: hills}

examples:
  a column is read from a row:
    expect: {mount.carries: 200 lb, beasts.ox.carries: 100 kg}
  a column may hold rows of another table:
    given: {mount: camel}
    expect: {mount.home.warmth: 35 °C, hills in mount.roams: yes}
  a cell that is left out takes the default:
    expect: {beasts.ox.tame: yes, beasts.ox.call: silence, beasts.ox.roams: []}
  a row may be like another, wherever that stands:
    given: {mount: war mule}
    expect: {mount.carries: 300 lb, mount.call: bray, mount.tame: no, mount is mule: no}
  every row has a name:
    expect: {mount.name: mule, beasts.war_mule.name: war mule}
  a cell may be a formula:
    given: {mount: camel}
    steps: [expect: {mount.carries: 300 lb}, set: {skill: 4}]
    expect: {mount.carries: 400 lb}
  a text cell fills in braces, and a doubled brace is a brace:
    expect: {beasts.camel.call: "3 grunts at 5 °C, {loudly}"}
  a text in a formula fills in nothing:
    expect: {'"{skill}"': "{skill}"}
