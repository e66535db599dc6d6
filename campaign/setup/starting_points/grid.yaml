order: 50
name: Squads on a grid
summary: >-
  Squads with morale and ranks move on an open board and besiege its forts.
  Turns are quick enough for a live event.
ruleset: grid
