name: ours
extends: ./sound/pack.yaml
actions:
  act:
    do: torch.lit = yes
# mend: torch.lit = yes => {<1>, do: item.lit = yes}
