name: winter
extends: ./sound/camp
