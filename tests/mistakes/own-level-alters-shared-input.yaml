name: winter
inputs:
  noise: {type: integer, shared: yes, default: 0}
tracks:
  flu:
    levels:
      1-3: {name: Coughing, add: {noise: 1}}
