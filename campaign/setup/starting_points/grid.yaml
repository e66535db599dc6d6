order: 50
names:
  en: Squads on a grid
  ru: Отряды на клетках
summaries:
  en: >-
    Squads with morale and ranks move on an open board and besiege its forts.
    Turns are quick enough for a live event.
  ru: >-
    Отряды с боевым духом и званиями ходят по открытому полю и осаждают укрепления.
    Ходы так быстры, что годятся и для полевой игры.
ruleset: grid
