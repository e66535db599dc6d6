order: 40
name: Invasion
summary: >-
  A long ladder of timed battles leads from the border to the capital, and back.
  It suits a computer wargame, for two sides or a league on a map.
ruleset: invasion
