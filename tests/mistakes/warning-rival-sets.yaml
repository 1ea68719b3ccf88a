name: winter
extends: [./sound/mud.yaml, ./sound/haste.yaml]
