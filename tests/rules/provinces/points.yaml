# A war in points (P50 to P55), on this map:
#
#   a(red) - b(red, fort) - d(blue, fort, hills) - e(blue)
#              \           /  \
#               c(none)  -  f(green)
ruleset: provinces
rules: {armies: points}
sides: {red: {treasury: 300}, blue: {}, green: {}}
provinces:
  a: {owner: red, borders: [b]}
  b: {owner: red, fort: true, borders: [c, d]}
  c: {borders: [d, f]}
  d: {owner: blue, fort: true, terrain: hills, score: 3, borders: [e, f]}
  e: {owner: blue}
  f: {owner: green}
---
name: P50 one point captures
armies: {r1: {side: red, at: b, points: 1}}
turns:
  - orders: {r1: {attack: d}}
expect: {owners: {d: red}, armies: {r1: {at: d, points: 1, hidden: false}}, regiments: null}
---
name: P50 a coin buys a point, in a fort
armies: {r1: {side: red, at: b, points: 1000}}
turns:
  - recruit:
      - {side: red, at: b, army: r1, points: 250}
      - {side: red, at: b, army: r2, points: 51}
      - {side: red, at: a, army: r3, points: 10}
expect: {refused: [recruit.2, recruit.3], treasury: {red: 50}, armies: {r1: {points: 1250}, r2: null, r3: null}}
---
name: P50 points are regrouped into a new army, which takes orders
armies: {r1: {side: red, at: b, points: 1000}}
turns:
  - transfer: [{from: r1, to: r2, points: 400}, {from: r1, to: r2, points: 601}]
    orders: {r2: {attack: c}}
expect: {refused: [transfer.2], owners: {c: red}, armies: {r1: {at: b, points: 600}, r2: {at: c, points: 400}}}
---
name: P50 scouts count points
armies:
  r1: {side: red, at: b, points: 10}
  b1: {side: blue, at: d, points: 1500}
turns:
  - orders: {r1: {scout: d}}
    dice: {stealth.r1: 12, scouting.r1: 1}
expect: {views: {red: {scouted: {d: {parties: [blue], headcount: 1500, units: null}}}}}
---
name: P50 discovered scouts are not ambushed
armies:
  r1: {side: red, at: b, points: 500}
  b1: {side: blue, at: d, points: 1500}
turns:
  - orders: {r1: {scout: d}}
    dice: {stealth.r1: 20}
expect: {battles: {}, armies: {r1: {points: 500}}, views: {red: {scouted: {}}}}
---
name: P51 a win needs a winner
armies:
  r1: {side: red, at: b, points: 1000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: victory}}
expect: {error: true}
---
name: P52 a Victory, with losses rounded up
armies:
  r1: {side: red, at: b, points: 2000}
  b1: {side: blue, at: d, points: 1501}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: victory, winner: red}}
expect:
  battles: {d: {result: victory, winner: red, losses: {red: 200, blue: 376}}}
  owners: {d: red}
  armies: {r1: {at: d, points: 1800}, b1: {at: e, points: 1125}}
---
name: P52 a Rout destroys the loser
armies:
  r1: {side: red, at: b, points: 2000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: rout, winner: blue}}
expect: {owners: {d: blue}, armies: {r1: null, b1: {at: d, points: 900}}}
---
name: P52 a token cannot bleed a great army
armies:
  r1: {side: red, at: b, points: 1}
  b1: {side: blue, at: d, points: 2000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: victory, winner: blue}}
expect: {armies: {r1: null, b1: {points: 1999}}}
---
name: P52 after a Draw both stay
armies:
  r1: {side: red, at: b, points: 1000}
  b1: {side: blue, at: d, points: 2000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: draw}}
expect: {owners: {d: blue}, armies: {r1: {at: d, points: 850}, b1: {at: d, points: 1700}}}
---
name: P52 after_draw attacker_leaves
rules: {armies: points, after_draw: attacker_leaves, attrition: {draw: 50}}
armies:
  r1: {side: red, at: b, points: 1000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: draw}}
expect: {owners: {d: blue}, armies: {r1: {at: b, points: 500}, b1: {at: d, points: 500}}}
---
name: P53 fort and terrain are added together, rounded down and capped
rules: {armies: points, fort_bonus: 10, terrains: {hills: {defence: 5}}, points_cap: 2000}
armies:
  r1: {side: red, at: b, points: 2500}
  b1: {side: blue, at: d, points: 1005}
turns:
  - orders: {r1: {attack: d}}
expect: {battles: {d: {values: {red: 2500, blue: 1005}, table: {red: 2000, blue: 1155}, result: null}}}
---
name: P53 a neighbouring force supports once, and a token does not
rules: {armies: points, support_bonus: 10}
armies:
  r1: {side: red, at: b, points: 1000}
  r2: {side: red, at: b, points: 300}
  r3: {side: red, at: b, points: 300}
  b1: {side: blue, at: d, points: 1000}
  b2: {side: blue, at: e, points: 99}
turns:
  - orders: {r1: {attack: d}}
expect: {battles: {d: {table: {red: 1100, blue: 1000}}}}
---
name: P54 an order that is not offered is refused
rules: {armies: points, orders: [attack]}
armies:
  r1: {side: red, at: b, points: 100}
  r2: {side: red, at: b, points: 100}
  r3: {side: red, at: b, points: 100}
turns:
  - orders: {r1: {march: a}, r2: {scout: d}, r3: {attack: a}}
expect: {refused: [r1, r2], armies: {r1: {at: b}, r3: {at: a}}}
---
name: P54 without hidden marches a March into troops is a meeting engagement
rules: {armies: points, hidden_marches: false}
armies:
  r1: {side: red, at: b, points: 1000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {march: d}}
    dice: {march.r1: 1}
expect: {battles: {d: {kind: meeting}}, armies: {r1: {at: d, hidden: false}}}
---
name: P55 provinces and games make the score
rules: {armies: points, score_for: {win: 5, loss: 1}}
armies:
  r1: {side: red, at: b, points: 1000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: victory, winner: red}}
expect: {score: {red: 10, blue: 2, green: 1}}
---
name: P55 a war of regiments has a score too
rules: {}
races: {men: {}}
units: {spear: {race: men, kind: warrior, cost: 10}}
sides: {red: {race: men}, blue: {race: men}, green: {race: men}}
armies: {r1: {side: red, at: b, regiments: {r1a: {unit: spear, count: 10}}}}
turns:
  - orders: {r1: {attack: c}}
expect: {score: {red: 3, blue: 4, green: 1}}
---
name: I16 a series takes a province in a war
rules: {armies: points, series: 1}
provinces: {b: {owner: red, borders: [d]}, d: {owner: blue, invasion: true, borders: [e]}, e: {owner: blue}}
armies:
  r1: {side: red, at: b, points: 100}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
    invasions: {d: [time, invader]}
expect: {battles: {}, owners: {d: red}, armies: {r1: {at: d, points: 100}, b1: {at: e, points: 1000}}}
---
name: I16 a draw is played again
rules: {armies: points, series: 2}
provinces: {b: {owner: red, borders: [d]}, d: {owner: blue, invasion: true}}
armies: {r1: {side: red, at: b, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    invasions: {d: [invader, time, defender, time]}
expect: {owners: {d: blue}, invasions: {d: {status: running, wins: {invader: 1, defender: 1}, stage: null}}}
---
name: I16 series_draw defender
rules: {armies: points, series: 2, series_draw: defender}
provinces: {b: {owner: red, borders: [d]}, d: {owner: blue, invasion: true}}
armies: {r1: {side: red, at: b, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    invasions: {d: [time, invader, defender]}
expect: {owners: {d: blue}, armies: {r1: {at: b, points: 100}}}
---
name: P50 only the first of a side's armies scouts a province
armies:
  r1: {side: red, at: b, points: 1}
  r2: {side: red, at: b, points: 1}
  b1: {side: blue, at: d, points: 1500}
turns:
  - orders: {r1: {scout: d}, r2: {scout: d}}
    dice: {stealth.r1: 13, stealth.r2: 1, scouting.r2: 1}
expect: {refused: [], views: {red: {scouted: {}}}}
---
name: P50 an emptied army lasts until the transfers are done, and none gives to itself
armies: {r1: {side: red, at: b, points: 100}, n1: {side: neutral, at: c, points: 5}}
turns:
  - transfer:
      - {from: r1, to: r2, points: 100}
      - {from: r2, to: r1, points: 30}
      - {from: r1, to: r1, points: 1}
      - {from: n1, to: n2, points: 1}
      - {from: r2, to: r3, points: 70}
expect: {refused: [transfer.3, transfer.4], armies: {r1: {points: 30}, r2: null, r3: {points: 70}}}
---
name: P50 the cap holds for purchases and transfers
rules: {armies: points, army_value_cap: 150}
armies: {r1: {side: red, at: b, points: 100}, r2: {side: red, at: b, points: 100}}
turns:
  - recruit: [{side: blue, at: b, army: b9, points: 1}, {side: red, at: b, army: r1, points: 51}]
    transfer: [{from: r1, to: r2, points: 51}, {from: r1, to: r2, points: 50}]
expect: {refused: [recruit.1, recruit.2, transfer.1], armies: {r2: {points: 150}}}
---
name: P50 an invasion needs 100 points
provinces: {b: {owner: red, borders: [d]}, d: {owner: blue, invasion: true}}
armies: {r1: {side: red, at: b, points: 99}}
turns:
  - orders: {r1: {attack: d}}
expect: {invasions: {}, owners: {d: blue}}
---
name: P50 an army in points has no regiments
armies: {r1: {side: red, at: b, points: 5, regiments: {a: {unit: spear, count: 1}}}}
expect: {error: "armies.r1.regiments: A war in points has no such key."}
---
name: P50 an army needs its points
armies: {r1: {side: red, at: b}}
expect: {error: "armies.r1.points: This is required."}
---
name: P50 a war of regiments has no transfers
rules: {}
turns: [{transfer: [{from: r1, to: r2, points: 1}]}]
expect: {error: "turns[1].transfer: Only a war in points has this key."}
---
name: P51 a report with no result is no report yet
armies: {r1: {side: red, at: b, points: 100}, b1: {side: blue, at: d, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {withdraw: [red]}}
expect: {turn: 1, battles: {d: {result: null, losses: null}}}
---
name: P51 a winner needs a result
armies: {r1: {side: red, at: b, points: 100}, b1: {side: blue, at: d, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {winner: red}}
expect: {error: A winner needs a result}
---
name: P52 each army is rounded by itself, and a loser with no refuge is destroyed
rules: {armies: points, attrition: {routed: 50}}
armies:
  r1: {side: red, at: c, points: 11}
  r2: {side: red, at: c, points: 11}
  g1: {side: green, at: f, points: 100}
turns:
  - orders: {r1: {attack: f}, r2: {attack: f}}
    battles: {f: {result: rout, winner: red}}
expect:
  battles: {f: {losses: {red: 4, green: 50}}}
  owners: {f: red}
  armies: {r1: {points: 9}, r2: {points: 9}, g1: null}
---
name: P52 a winner with no points left takes nothing
armies: {r1: {side: red, at: b, points: 1}, b1: {side: blue, at: d, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    battles: {d: {result: victory, winner: red}}
expect: {owners: {d: blue}, armies: {r1: null, b1: {at: e, points: 75}}}
---
name: P53 no more forces count than most_support
rules: {armies: points, support_bonus: 10, most_support: 2}
pacts: [{sides: [red, green], kind: alliance}]
armies:
  r1: {side: red, at: b, points: 1000}
  r2: {side: red, at: b, points: 100}
  r3: {side: red, at: c, points: 100}
  g1: {side: green, at: f, points: 100}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
expect: {battles: {d: {table: {red: 1200, blue: 1000}}}}
---
name: P53 an ally at peace with the enemy gives no support
rules: {armies: points, support_bonus: 10}
pacts: [{sides: [red, green], kind: alliance}, {sides: [blue, green], kind: truce}]
armies:
  r1: {side: red, at: b, points: 1000}
  g1: {side: green, at: f, points: 500}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
expect: {battles: {d: {table: {red: 1000, blue: 1000}}}}
---
name: P53 a waiting ally supports, and leaves unharmed with the loser
rules: {armies: points, support_bonus: 10}
pacts: [{sides: [red, green], kind: alliance}]
armies:
  r1: {side: red, at: b, points: 1000}
  g1: {side: green, at: f, points: 500}
  b1: {side: blue, at: d, points: 900}
turns:
  - orders: {r1: {attack: d}, g1: {attack: d}}
    battles: {d: {result: victory, winner: blue}}
expect:
  battles: {d: {table: {red: 1100, blue: 900}}}
  armies: {r1: {at: b, points: 750}, g1: {at: f, points: 500}}
---
name: P53 a force in a battle of its own gives no support
rules: {armies: points, support_bonus: 10}
armies:
  r1: {side: red, at: b, points: 1000}
  r2: {side: red, at: c, points: 1000}
  n1: {side: neutral, at: c, points: 1000}
  b1: {side: blue, at: d, points: 1000}
turns:
  - orders: {r1: {attack: d}}
expect: {battles: {d: {table: {red: 1000}}}}
---
name: P55 an invasion's games count, time as a draw, and giving up as none
rules: {armies: points, series: 3, score_for: {win: 100, draw: 10}}
provinces: {b: {owner: red, borders: [d]}, d: {owner: blue, invasion: true}}
armies: {r1: {side: red, at: b, points: 100}}
turns:
  - orders: {r1: {attack: d}}
    invasions: {d: [time, invader, concede]}
expect: {score: {red: 111, blue: 11}}
