"""Gives the odds of what a party will come to, from the same compiled rules that play it."""
