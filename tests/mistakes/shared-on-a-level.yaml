name: winter
tracks:
  t:
    levels:
      1: {shared: yes}
