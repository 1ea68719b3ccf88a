name: hunger
state: {eaten: integer}
actions:
  dawn: {do: reset eaten}
# mend: reset eaten => <1>
