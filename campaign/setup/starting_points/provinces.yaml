order: 10
names:
  en: Province war
  ru: Война за провинции
summaries:
  en: >-
    Armies of regiments march, scout and attack across a map under the fog of war.
    Every figure that falls at the table is missed in the next battle.
  ru: >-
    Армии из полков ходят по карте, ведут разведку и атакуют в тумане войны.
    Каждой фигурки, павшей на столе, не хватит в следующем сражении.
ruleset: provinces
rules:
  last_turn: 16
