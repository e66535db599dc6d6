order: 40
names:
  en: Invasion
  ru: Вторжение
summaries:
  en: >-
    A long ladder of timed battles leads from the border to the capital, and back.
    It suits a computer wargame, for two sides or a league on a map.
  ru: >-
    Долгая череда сражений на время ведёт от границы к столице и обратно.
    Подходит для компьютерной игры: вдвоём или целой лигой на карте.
ruleset: invasion
