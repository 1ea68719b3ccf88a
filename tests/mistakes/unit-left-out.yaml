name: winter
inputs:
  load: lb
rules:
  laden: load > 50
