name: winter
inputs:
  stance: [standing, sitting, prone]
rules:
  low: stance is sitting or prone
# mend: is sitting or prone => in [sitting, prone]
