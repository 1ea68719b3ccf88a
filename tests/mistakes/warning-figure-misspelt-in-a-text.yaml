name: bog
text: A traveller sinks every {sinking_tme}.
rules:
  sinking_time: 10 min
