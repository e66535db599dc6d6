order: 20
name: Banners on a map
summary: >-
  Armies are so many points of whatever you play, and all move at once, in secret.
  Neighbours lend support, provinces differ in worth, and everyone can follow the table.
ruleset: provinces
sides: 4
map: {size: 32}
scores:
  capital: 3
  terrains: {river: 2, hills: 2}
rules:
  armies: points
  fog: owners
  orders: [attack]
  hidden_marches: false
  support_bonus: 10
  fort_bonus: 10
  terrains: {hills: {defence: 5}, mountains: {defence: 10}}
  attrition: {routed: 50}
  after_draw: attacker_leaves
  score_for: {win: 1}
  last_turn: 16
  series: 1  # a province marked for invasions takes one game of the club's, not the ladder
settings: {publicity: results}
