"""Plays commands on a party: each gives the next party and the entries for the log."""
