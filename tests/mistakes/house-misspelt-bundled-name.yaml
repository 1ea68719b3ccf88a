name: winter
extends: foe/exposur
