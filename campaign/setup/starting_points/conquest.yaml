order: 30
name: Conquest league
summary: >-
  No armies and no turns: challenge a neighbour, and one game of anything takes the province.
  Any win, even in a friendly, also claims a piece of free land.
ruleset: invasion
sides: 4
map: {size: 30, hexes: true}
scores: {capital: 3}
rules:
  series: 1
  series_draw: defender
  battle_days: 14
  claims_a_week: 2
  far_challenges: true
  score_for: {win: 1}
days_ahead: {ends_on: 84}
settings: {has_friendlies: true, publicity: results}
