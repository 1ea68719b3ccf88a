name: ours
tables:
  woe:
    type: text
    weights: {rain: 30%, mud: 70%}
# mend: % => 
