name: hunger
state: {dead: flag}
actions:
  fall: {do: dead}
