name: winter
inputs:
  rolls: list of integer
rules:
  hits: count(one > 4 for one in rolls)
# mend: count(one > 4 for one in rolls) => <1:rolls>
