# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: world/weather
title: Weather, for any game
text: >-
  The whole party is under the same sky. Choose a climate and a season. Each dawn the GM rolls the
  sky, which tends to stay as it was, and then the wind. The air is coldest before dawn and warmest
  in the afternoon. By itself the weather harms nobody: a game's own rules say what it does.
credit: This project's own house rule, from no game's book.
show: [sky, wind, air_temperature]

inputs:
  climate: {type: climates, shared: yes, default: temperate, text: The country all around.}
  season:
    type: [spring, summer, autumn, winter]
    shared: yes
    default: spring
    text: The time of year. It turns when the GM says so.
  unseasonal:
    type: Δ°C
    shared: yes
    default: 0
    text: What a heat wave adds to the air. For a cold snap, give a negative figure.

state:
  sky:
    type: skies
    shared: yes
    start: cloudy
    text: Today's sky. For the first day, choose it or roll the weather.
  wind: {type: winds, shared: yes, start: calm, text: Today's wind.}

tables:
  climates:
    text: >-
      The usual temperature in each season, how far an afternoon rises above it and a night falls
      below it, and what the climate adds to the roll for the sky.
    columns:
      spring: °C
      summer: °C
      autumn: °C
      winter: °C
      swing: Δ°C
      sky_modifier: {type: integer, default: 0}
    rows:
      polar: {spring: -15, summer: 2, autumn: -12, winter: -28, swing: 4, sky_modifier: -1}
      mountain: {spring: 0, summer: 10, autumn: 2, winter: -10, swing: 8}
      temperate: {spring: 10, summer: 20, autumn: 12, winter: 0, swing: 6}
      desert: {spring: 24, summer: 34, autumn: 26, winter: 14, swing: 12, sky_modifier: -4}
      tropical: {spring: 28, summer: 28, autumn: 27, winter: 26, swing: 4, sky_modifier: +1}

  skies:
    text: >-
      What each sky adds to the temperature, how much of the climate's swing it lets through, and
      what it adds to the rolls for today's wind and tomorrow's sky.
    columns:
      adds: {type: Δ°C, default: 0}
      swing_factor: {type: number, default: 1/2}
      wet: {type: flag, default: no, text: Rain or snow falls all day.}
      wind_modifier: {type: integer, default: 0}
      modifier_tomorrow: {type: integer, default: 0, text: Added to the next roll for the sky.}
    rows:
      clear: {swing_factor: 1, modifier_tomorrow: -1}
      cloudy: {}
      showers: {adds: -2, wet: yes, wind_modifier: +1, modifier_tomorrow: +1}
      storm: {adds: -5, wet: yes, wind_modifier: +3, modifier_tomorrow: +2}

  winds:
    text: How hard each wind blows.
    columns: {speed: kph}
    rows:
      calm: {speed: 0}
      breeze: {speed: 15}
      strong: {speed: 35}
      gale: {speed: 65}

  sky_by_roll:
    text: The sky for a roll, with the figures for the climate and for yesterday's sky added.
    key: integer
    type: skies
    rows:
      5 or less: clear
      6-8: cloudy
      9-10: showers
      11 or more: storm

  wind_by_roll:
    text: The wind for a roll, with the figure for today's sky added.
    key: integer
    type: winds
    rows:
      2 or less: calm
      3-5: breeze
      6-7: strong
      8 or more: gale

  swing_by_hour:
    text: How much of the day's swing is added to the temperature, by the time of day.
    key: h
    type: number
    rows:
      below 6:00: -1
      from 6:00: -1/2
      from 9:00: 0
      from 12:00: +1
      from 17:00: 0
      from 21:00: -1/2

rules:
  dawn_time: {is: 6:00, text: "When the day breaks, and the weather is rolled."}
  dusk_time: {is: 19:00, text: When the light goes.}
  is_daylight: {is: dawn_time <= time_of_day < dusk_time, text: Whether there is light to go by.}

  usual_temperature:
    text: The climate's temperature in this season.
    is: >-
      if season is spring then climate.spring
      else if season is summer then climate.summer
      else if season is autumn then climate.autumn
      else climate.winter

  swing_now:
    text: What the hour adds to the temperature, to the nearest degree.
    type: Δ°C
    is: round(climate.swing * sky.swing_factor * swing_by_hour(time_of_day), 1 Δ°C)

  air_temperature:
    text: The temperature in the open, out of the wind.
    type: °C
    is: usual_temperature + sky.adds + swing_now + unseasonal

  wind_speed: {type: kph, is: wind.speed, text: How hard the wind blows in the open.}
  snow_up_to: {is: 0 °C, text: The warmest air in which snow falls instead of rain.}
  is_snowing: {is: sky.wet and air_temperature <= snow_up_to, text: Snow is falling.}
  is_raining: {is: sky.wet and not is_snowing, text: Rain is falling.}

triggers:
  daybreak:
    shared: yes
    text: Each dawn brings the day's weather.
    at: dawn_time
    do: roll_weather()

actions:
  roll_weather:
    shared: yes
    text: Roll for the sky, and then for the wind.
    do:
      - sky = sky_by_roll(2d6 + climate.sky_modifier + sky.modifier_tomorrow)
      - wind = wind_by_roll(d6 + sky.wind_modifier)

examples:
  # ---- The sky and the wind ----

  everybody is under one sky, rolled at dawn:
    party: {Ada: {}, Bo: {}}
    steps:
      - pass: 5 h 59 min 59 s
      - expect: {sky: cloudy, wind: calm, is_daylight: no}
      - {pass: 1 s, dice: {GM: [2, 3, 3]}}
      - expect: {sky: clear, wind: breeze, is_daylight: yes}
      - pass: until 19:00
    expect: {sky: clear, is_daylight: no}
  the sky remembers yesterday:
    text: A 9 brings showers after cloud, a storm after a storm, and only cloud after a clear day.
    steps:
      - {do: roll_weather, dice: [4, 5, 1]}
      - expect: {sky: showers}
      - {do: roll_weather, dice: [5, 5, 1]}
      - expect: {sky: storm}
      - {do: roll_weather, dice: [4, 5, 1]}
      - expect: {sky: storm}
      - set: {sky: clear}
      - {do: roll_weather, dice: [4, 5, 1]}
    expect: {sky: cloudy}
  a desert's sky is seldom anything but clear:
    given: {climate: desert}
    steps:
      - {do: roll_weather, dice: [4, 5, 1]}
      - expect: {sky: clear}
      - {do: roll_weather, dice: [6, 6, 1]}
    expect: {sky: cloudy}
  only a storm brings a gale:
    steps:
      - {do: roll_weather, dice: [3, 3, 2]}
      - expect: {sky: cloudy, wind: calm, wind_speed: 0}
      - {do: roll_weather, dice: [5, 5, 6]}
      - expect: {sky: showers, wind: strong, wind_speed: 35 kph}
      - {do: roll_weather, dice: [5, 5, 5]}
      - expect: {sky: storm, wind: gale, wind_speed: 65 kph}
      - {do: roll_weather, dice: [5, 5, 1]}
    expect: {sky: storm, wind: breeze, wind_speed: 15 kph}

  # ---- The temperature ----

  a clear spring day runs from 4 to 16 degrees:
    given: {sky: clear}
    steps:
      - expect: {air_temperature: 4 °C}
      - {pass: until 6:00, dice: [1, 1, 1]}
      - expect: {air_temperature: 7 °C}
      - pass: until 9:00
      - expect: {air_temperature: 10 °C}
      - pass: until 12:00
      - expect: {air_temperature: 16 °C}
      - pass: until 17:00
      - expect: {air_temperature: 10 °C}
      - pass: until 21:00
    expect: {air_temperature: 7 °C}
  cloud halves the swing:
    starts: 12:00
    steps:
      - expect: {air_temperature: 13 °C}
      - pass: until 21:00
    expect: {swing_now: -2 Δ°C, air_temperature: 8 °C}
  the seasons in the mountains:
    starts: 9:00
    given: {climate: mountain}
    steps:
      - expect: {air_temperature: 0 °C}
      - set: {season: summer}
      - expect: {air_temperature: 10 °C}
      - set: {season: autumn}
      - expect: {air_temperature: 2 °C}
      - set: {season: winter}
    expect: {air_temperature: -10 °C}
  the hottest afternoon and the coldest night:
    starts: 12:00
    given: {climate: desert, season: summer, sky: clear}
    steps:
      - expect: {air_temperature: 46 °C}
      - set: {climate: polar, season: winter, sky: storm}
      - pass: until 0:00
    expect: {air_temperature: -35 °C}
  a tropical night is warm even in winter:
    given: {climate: tropical, season: winter, sky: clear}
    expect: {air_temperature: 22 °C}
  rain turns to snow at freezing:
    starts: 9:00
    steps:
      - expect: {is_raining: no, is_snowing: no}
      - set: {sky: showers, unseasonal: -7 Δ°C}
      - expect: {air_temperature: 1 °C, is_raining: yes, is_snowing: no}
      - set: {unseasonal: -8 Δ°C}
    expect: {air_temperature: 0 °C, is_raining: no, is_snowing: yes}
