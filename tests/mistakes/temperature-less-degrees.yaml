name: winter
inputs:
  temperature: °C
rules:
  felt: temperature - 5 °C
# mend: temperature - 5 °C => <1:temperature>
# mend: temperature - 5 °C => <2:temperature>
