order: 20
names:
  en: Banners on a map
  ru: Знамёна на карте
summaries:
  en: >-
    Armies are so many points of whatever you play, and all move at once, in secret.
    Neighbours lend support, provinces differ in worth, and everyone can follow the table.
  ru: >-
    Армия — это столько-то очков в вашей игре, а ходят все разом и втайне.
    Соседи дают поддержку, провинции ценятся по-разному, и таблица открыта всем.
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
settings: {publicity: results}
