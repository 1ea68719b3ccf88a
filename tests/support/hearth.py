"""A small game with shared things, and a scenario of it, for the tests of each front end."""

RULES = """\
name: hearth
show: [sky, barrel, leader, chill]
inputs:
  grit: {type: integer, default: 3}
  friend: character
  leader: {type: character, shared: yes}
  season: {type: [summer, winter], shared: yes, default: summer}
state:
  sky: {type: [clear, snow], shared: yes}
  barrel: {type: l, shared: yes, start: 5, min: 0}
  chill: integer
rules:
  dark: time_of_day < 6:00 or time_of_day >= 20:00
  cold: sky is snow or (dark and season is winter)
effects:
  snowfall: {shared: yes, when: sky is snow, text: The trail is gone., add: {grit: -1}}
triggers:
  dawn: {shared: yes, at: 6:00, do: sky = if d6 <= 2 then snow else clear}
  bite: {every: 1 h, while: cold, do: if d6 > grit then chill += 1}
  quarrel: {shared: yes, when: leader is nobody and barrel == 0, do: barrel += d4 * 1 l}
actions:
  drink: {requires: barrel >= 2 l, do: barrel -= 2 l}
  melt_snow: {shared: yes, do: barrel += d4 * 1 l}
  tend:
    given: {patient: character}
    requires: patient is not me
    do: if d6 >= 4 then patient.chill -= 1
"""

SCENARIO = """\
title: Before dawn
rules: ./hearth.yaml
starts: 5:00
party: {Ada: {friend: Old Tom}, Old Tom: {grit: 5}}
steps: [pass: until 7:00]
"""

ANYBODY_CHILLED = "any(one.chill > 0 for one in party)"


def write(folder):
    (folder / "hearth.yaml").write_text(RULES, "utf-8")
    (folder / "dawn.yaml").write_text(SCENARIO, "utf-8")
    return folder
