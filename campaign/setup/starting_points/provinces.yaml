order: 10
name: Province war
summary: >-
  Armies of regiments march, scout and attack across a map under the fog of war.
  Every figure that falls at the table is missed in the next battle.
ruleset: provinces
rules:
  last_turn: 16
