name: winter
inputs:
  race: [Yao Guai, elf]
rules:
  furry: "Yao Guai" is race
