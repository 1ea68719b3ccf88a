name: winter
rules:
  wind: {is: 3, shared: yes}
