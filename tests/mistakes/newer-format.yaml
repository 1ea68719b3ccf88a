name: winter
format: 2
