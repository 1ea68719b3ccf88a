name: winter
rules:
  watch: 4 huors
