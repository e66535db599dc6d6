# Borders: a-b, b-c, b-d, c-d, c-f, d-e, d-f. The first document is every case's defaults.
ruleset: provinces
races: {men: {stealth: 12, scouting: 12, march: 10, recovery: 0}}
units:
  spear: {race: men, kind: warrior, cost: 10}
  levy: {race: men, kind: warrior, cost: 1}
  captain: {race: men, kind: hero, cost: 50}
  troll: {race: men, kind: monster, cost: 100}
sides: {red: {race: men}, blue: {race: men}, green: {race: men}}
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f]}
  e: {owner: blue}
  f: {owner: green}
---
name: P5 silence means Hold
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}}
turns: [{}]
expect: {regiments: {r1a: {at: b, count: 10}}, battles: {}, refused: []}
---
name: P6 no leaping over a province
armies: {r1: {side: red, at: a, regiments: {r1a: {unit: spear, count: 10}}}}
turns: [{orders: {r1: {attack: c}}}]
expect: {refused: [r1], regiments: {r1a: {at: a}}, owners: {c: null}}
---
name: P12 walking into unowned land
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 1}}}}
turns: [{orders: {r1: {attack: c}}}]
expect: {owners: {c: red}, regiments: {r1a: {at: c}}}
---
name: P12 a lone hero takes undefended land
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: captain, count: 1}}}}
turns: [{orders: {r1: {attack: d}}}]
expect: {owners: {d: red}, battles: {}}
---
name: P12 trolls take nothing
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: troll, count: 3}}}}
turns: [{orders: {r1: {attack: d}}}]
expect: {owners: {d: blue}, regiments: {r1a: {at: d}}}
---
name: P12 an abandoned province falls
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 50}}}
turns: [{orders: {r1: {attack: d}, b1: {march: e}}}]
expect: {owners: {d: red}, battles: {}, regiments: {b1a: {at: e, hidden: false}}}
---
name: P9 marching by in hiding
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {march: d}}, dice: {march.r1: 10}}]
expect:
  battles: {}
  owners: {d: blue}
  regiments: {r1a: {at: d, hidden: true}}
  views: {blue: {forces: {}}, red: {forces: {d: [blue]}}}
---
name: P10 the owner hears of a botched march
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}}
turns: [{orders: {r1: {march: d}}, dice: {march.r1: 11}}]
expect:
  battles: {}
  owners: {d: blue}
  regiments: {r1a: {at: d, hidden: false}}
  views: {blue: {forces: {d: [red]}}, green: {forces: {}}}
---
name: P10 a botched march runs into a force
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {march: d}}, dice: {march.r1: 11}}]
expect: {battles: {d: {kind: meeting, parties: [blue, red], result: null}}}
---
name: P9 marching home reinforces the defender
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: e, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {attack: d}, b1: {march: d}}, dice: {march.b1: 1}}]
expect: {battles: {d: {kind: attack, attacker: red}}}
---
name: P11 lying low needs a new roll
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {march: d}}, dice: {march.r1: 1}}, {dice: {march.r1: 20}}]
expect: {battles: {d: {kind: meeting}}}
---
name: P6 attacking out of hiding on the spot
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}}
turns: [{orders: {r1: {march: d}}, dice: {march.r1: 1}}, {orders: {r1: {attack: d}}}]
expect: {owners: {d: red}, regiments: {r1a: {hidden: false}}}
---
name: P13 the lesser army is stopped at the border
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {attack: d}, b1: {attack: b}}}]
expect: {battles: {d: {kind: meeting}, b: null}, owners: {b: red}}
---
name: P13 armies may be set to pass each other
rules: {head_on: pass}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {attack: d}, b1: {attack: b}}}]
expect: {battles: {}, owners: {b: blue, d: red}}
---
name: P21 both attack, so neither defends
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {attack: c}, b1: {attack: c}}}]
expect: {battles: {c: {kind: meeting, attacker: null}}, owners: {c: null}}
---
name: P21 a side's armies attack as one
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  r2: {side: red, at: c, regiments: {r2a: {unit: spear, count: 15}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {attack: d}, r2: {attack: d}}}]
expect: {battles: {d: {kind: attack, attacker: red, values: {red: 250, blue: 100}}}}
---
name: P20 neutrals bar the way
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  n1: {side: neutral, at: c, regiments: {n1a: {unit: spear, count: 5}}}
turns: [{orders: {r1: {attack: c}}}]
expect: {battles: {c: {kind: attack, parties: [neutral, red]}}, owners: {c: null}}
---
name: P20 attackers take precedence over a bigger holder
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}
  g1: {side: green, at: f, regiments: {g1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 90}}}
turns: [{orders: {r1: {attack: d}, g1: {attack: d}}}]
expect: {battles: {d: {kind: meeting, parties: [green, red]}}}
---
name: P14 29 coins are too few scouts
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 200}}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 29}}}}]
expect: {refused: [r1]}
---
name: P14 100 coins are not too many scouts
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 200}}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 100}}}}]
expect: {refused: [], regiments: {r1a: {at: b, count: 200}}, views: {red: {scouted: {}}}}
---
name: P14 heroes stay at home
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: captain, count: 1}, r1b: {unit: spear, count: 10}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 1}}}}]
expect: {refused: [r1]}
---
name: P17 a good look counts heads
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 12, scouting.r1: 12}}]
expect:
  views: {red: {scouted: {d: {parties: [blue], headcount: 41, units: null}}}, blue: {forces: {}}}
---
name: P17 a 2 tells the unit types
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 12, scouting.r1: 2}}]
expect: {views: {red: {scouted: {d: {headcount: 41, units: {spear: 40, troll: 1}}}}}}
---
name: P17 a poor look tells only whose troops
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 12, scouting.r1: 13}}]
expect: {views: {red: {scouted: {d: {parties: [blue], headcount: null}}}}}
---
name: P16 unstealthy scouts see nothing
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 18, scouting.r1: 1}}]
expect: {battles: {}, views: {red: {scouted: {}}}}
---
name: P18 a 19 springs an ambush
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns: [{orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 19, scouting.r1: 1}}]
expect: {battles: {d: {kind: ambush, values: {red: 40, blue: 500}}}}
---
name: P37 only the scouts perish in their rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 20}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}, b1b: {unit: troll, count: 1}}}
turns:
  - orders: {r1: {scout: d, with: {r1a: 4}}}
    dice: {stealth.r1: 20, scouting.r1: 1}
    battles:
      d:
        ambush: {b1a: 10}
        regiments: {r1a: {fallen: 1}, b1a: {fallen: 2}}
        verdict: {result: rout, winner: blue}
expect:
  battles: {d: {values: {blue: 100}}}
  regiments: {r1a: {at: b, count: 16}, b1a: {at: d, count: 38}}
---
name: P14 scouts are absent from their army's battle
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 40}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{orders: {r1: {scout: c, with: {r1a: 10}}, b1: {attack: b}}}]
expect: {battles: {b: {kind: attack, attacker: blue, values: {red: 300}}}}
---
name: P26 20 apart at 301 is a Draw
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 301}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 25}}}}}
expect: {battles: {d: {result: draw, winner: null}}}
---
name: P26 21 apart at 500 is a Victory
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 500}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 26}}}}}
expect: {battles: {d: {result: victory, winner: red}}}
---
name: P26 86 apart at 500 is a Rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 500}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 91}}}}}
expect: {battles: {d: {result: rout, winner: red}}}
---
name: P26 30 apart at 501 is a Draw
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 501}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 35}}}}}
expect: {battles: {d: {result: draw, winner: null}}}
---
name: P26 120 apart at 501 is a Victory
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 501}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 125}}}}}
expect: {battles: {d: {result: victory, winner: red}}}
---
name: P26 41 apart at 1000 is a Victory
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1000}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 46}}}}}
expect: {battles: {d: {result: victory, winner: red}}}
---
name: P26 161 apart at 1000 is a Rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1000}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 166}}}}}
expect: {battles: {d: {result: rout, winner: red}}}
---
name: P26 60 apart at 1001 is a Draw
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1001}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 65}}}}}
expect: {battles: {d: {result: draw, winner: null}}}
---
name: P26 200 apart at 1001 is a Victory
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1001}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 205}}}}}
expect: {battles: {d: {result: victory, winner: red}}}
---
name: P26 201 apart at 1500 is a Rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1500}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 206}}}}}
expect: {battles: {d: {result: rout, winner: red}}}
---
name: P26 100 apart at 1501 is a Draw
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1501}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 105}}}}}
expect: {battles: {d: {result: draw, winner: null}}}
---
name: P26 251 apart at 1501 is a Rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 1501}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 300}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 5}, b1a: {fallen: 256}}}}}
expect: {battles: {d: {result: rout, winner: red}}}
---
name: P26 450 against 800, 58 apart, is a Victory
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: levy, count: 450}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 800}}}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {regiments: {r1a: {fallen: 248}, b1a: {fallen: 190}}}}
expect: {battles: {d: {result: victory, winner: blue}}, regiments: {r1a: {at: b, count: 202}}}
---
name: P28 a small battle waits for a verdict
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 30}}}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {b1a: {fallen: 25}}}}}]
expect: {battles: {d: {result: null}}, owners: {d: blue}}
---
name: P25 items raise the value but are never lost
armies:
  r1:
    side: red
    at: b
    regiments: {r1a: {unit: spear, count: 40}, r1b: {unit: captain, count: 1, items: 60}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1b: {fallen: 1}, b1a: {fallen: 2}}}}}
expect: {battles: {d: {values: {red: 510}, losses: {red: 50, blue: 20}, result: draw}}}
---
name: P27 no crossing, no win
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {b1a: {fallen: 20}}, crossed: false}}}]
expect: {battles: {d: {result: draw}}, owners: {d: blue}}
---
name: P32 the loser's melee is destroyed and its field retreats
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {regiments: {b1a: {fallen: 5}, b1b: {end: melee}, r1b: {end: melee}}}}
expect:
  owners: {d: red}
  regiments: {b1a: {at: e, count: 15}, b1b: null, b1c: {at: e}, r1b: {at: d, count: 10}}
---
name: P32 the loser's reserve is lost
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {regiments: {b1a: {fallen: 5}, b1c: {end: reserve}, r1b: {end: reserve}}}}
expect: {regiments: {b1c: null, r1b: {at: d, count: 10}}}
---
name: P32 a cornered loser is wiped out
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f]}
  e: {owner: green}
  f: {owner: green}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    dice: {wounded.b1a: 3}
    battles: {d: {regiments: {b1a: {fallen: 5}}}}
expect: {regiments: {b1a: null, b1b: null, b1c: null}}
---
name: P29 a named refuge is used
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f]}
  e: {owner: blue}
  f: {owner: blue}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {b1a: {fallen: 5}}, refuge: {blue: f}}}}
expect: {regiments: {b1a: {at: f}}}
---
name: P33 withdrawn regiments outlive a Rout
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    dice: {wounded.b1a: 5, wounded.b1b: 1}
    battles: {d: {regiments: {b1a: {fallen: 15}, b1b: {left: 4, fallen: 1}}}}
expect: {battles: {d: {result: rout}}, regiments: {b1a: null, b1b: {at: e, count: 9}, b1c: null}}
---
name: P25 leaving on turn 3 is a loss
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {b1b: {left: 3}}}}}]
expect: {battles: {d: {losses: {blue: 100}, result: rout}}}
---
name: P35 deserters return once the province is won
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {r1b: {left: 2}, b1a: {fallen: 15}}}}}]
expect: {owners: {d: red}, regiments: {r1b: {at: d, count: 10}}}
---
name: P35 deserters do not return while the enemy stands
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {r1b: {left: 2}, b1a: {fallen: 10}}}}}]
expect: {battles: {d: {result: draw}}, regiments: {r1b: null}}
---
name: P31 a standoff pins both and is fought again
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {regiments: {r1b: {end: reserve}, b1b: {end: melee}}}}
  - {orders: {r1: {march: b}}}
expect: {refused: [r1], battles: {d: {kind: meeting, values: {red: 400, blue: 400}}}}
---
name: P31 withdrawing after a Draw yields the province
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {}, withdraw: [blue]}}}]
expect: {owners: {d: red}, regiments: {b1a: {at: e}}}
---
name: P34 exactly 100 is enough to take
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 40}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 40}}}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 30}, b1a: {fallen: 35}}}}}
expect: {owners: {d: red}}
---
name: P34 only standing warriors and heroes hold
armies:
  r1:
    side: red
    at: b
    regiments:
      r1a: {unit: spear, count: 40}
      r1b: {unit: troll, count: 2}
      r1c: {unit: captain, count: 1, items: 80}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 50}}}
turns:
  - orders: {r1: {attack: d}}
    dice: {wounded.r1a: 10}
    battles: {d: {regiments: {r1a: {fallen: 36}, b1a: {fallen: 45}}}}
expect:
  battles: {d: {result: victory, winner: red}}
  owners: {d: blue}
  regiments: {r1a: {at: b, count: 14}, r1b: {at: b}, b1a: {at: e, count: 5}}
---
name: P36 a loser's melee leaves no wounded
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - orders: {r1: {attack: d}}
    dice: {wounded.b1a: 3, wounded.b1b: 3, wounded.r1a: 1}
    battles: {d: {regiments: {b1a: {fallen: 4}, b1b: {fallen: 4, end: melee}, r1a: {fallen: 2}}}}
expect: {regiments: {b1a: {at: e, count: 19}, b1b: null, r1a: {at: d, count: 29}}}
---
name: P36 recovery 20 heals everyone
races: {men: {stealth: 12, scouting: 12, march: 10, recovery: 20}}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - {orders: {r1: {attack: d}}, battles: {d: {regiments: {r1a: {fallen: 7}, b1a: {fallen: 7}}}}}
expect: {regiments: {r1a: {count: 30}, b1a: {count: 20}}}
---
name: P24 too many fallen
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {b1b: {fallen: 11}}}}}]
expect: {error: true}
---
name: P8 the treasury runs out down the list
sides: {red: {race: men, treasury: 100}, blue: {race: men}, green: {race: men}}
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d], fort: true, income: 25}
  c: {borders: [d, f], income: 5}
  d: {owner: blue, borders: [e, f]}
  e: {owner: blue}
  f: {owner: green}
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}}
turns:
  - recruit:
      - {side: red, at: b, army: r2, regiment: r2a, unit: spear, count: 7}
      - {side: red, at: b, army: r1, regiment: r1b, unit: captain, count: 1}
    orders: {r2: {attack: c}}
expect: {refused: [r1b], owners: {c: red}, treasury: {red: 60}, regiments: {r2a: {at: c, count: 7}}}
---
name: P8 regrouping into a new army that attacks
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}, r1b: {unit: spear, count: 5}}}
turns: [{regroup: {r1b: r2}, orders: {r2: {attack: c}}}]
expect: {regiments: {r1a: {at: b}, r1b: {at: c}}}
---
name: P39 sight reaches one province out
armies:
  r1: {side: red, at: a, regiments: {r1a: {unit: spear, count: 10}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 10}}}
turns: [{}]
expect: {views: {red: {owners: {a: red, b: red, c: none, d: blue, e: null, f: null}, forces: {}}}}
---
name: I15 a marked province is invaded, not fought for
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f], invasion: true}
  e: {owner: blue}
  f: {owner: green}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns: [{orders: {r1: {attack: d}}}, {orders: {r1: {march: b}}, invasions: {d: [invader]}}]
expect:
  battles: {}
  refused: [r1]
  owners: {d: blue}
  invasions: {d: {invader: red, defender: blue, stage: 2, status: running}}
---
name: I15 a won ladder hands the province over
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f], invasion: true}
  e: {owner: blue}
  f: {owner: green}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 30}, r1b: {unit: spear, count: 10}}}
  b1:
    side: blue
    at: d
    regiments:
      b1a: {unit: spear, count: 20}
      b1b: {unit: spear, count: 10}
      b1c: {unit: spear, count: 10}
turns:
  - {orders: {r1: {attack: d}}}
  - invasions:
      d: [invader, invader, invader, invader, invader, invader, invader, invader, invader, invader]
expect: {owners: {d: red}, regiments: {b1a: {at: e, count: 20}, r1a: {at: d}}}
---
name: I15 90 coins cannot invade
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, borders: [e, f], invasion: true}
  e: {owner: blue}
  f: {owner: green}
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 9}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: spear, count: 90}}}
turns: [{orders: {r1: {attack: d}}}]
expect: {invasions: {}, battles: {d: {kind: attack}}}
---
name: P6 a sally at home changes nothing
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 40}}}
  b1: {side: blue, at: e, regiments: {b1a: {unit: levy, count: 1}}}
turns: [{orders: {r1: {attack: d}, b1: {attack: d}}}]
expect: {battles: {d: {kind: attack, attacker: red}}}
---
name: P31 a reserve alone must give way
armies:
  r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 200}}}
  b1: {side: blue, at: d, regiments: {b1a: {unit: levy, count: 1}}}
turns: [{orders: {r1: {attack: d}}, battles: {d: {regiments: {b1a: {end: reserve}}}}}]
expect: {battles: {d: {result: draw}}, owners: {d: red}, regiments: {b1a: {at: e}}}
