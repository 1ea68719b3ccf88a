"""The Play view: a saved game, its party, and the commands that move it on."""
