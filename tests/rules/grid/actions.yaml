ruleset: grid
board: {width: 5, height: 5}
sides: {red: {}, blue: {}, green: {}}
---
name: G2 morale stops at +5 and hits at max_hits
rules: {max_hits: 4}
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 5, favour: true, soldiers: [4, 3]}
turns:
  - orders: {r1: {rest: true}}
expect: {squads: {r1: {morale: 5, soldiers: [4, 4]}}}
---
name: G3 blocked cells, others' forts and the edge bar but do not refuse
board: {width: 5, height: 5, blocked: [[0, 1]], forts: {ruin: {at: [1, 0]}}}
squads:
  r1: {side: red, at: [0, 0], rank: sergeant}
  r2: {side: red, at: [0, 0], rank: sergeant}
  r3: {side: red, at: [0, 0], rank: sergeant}
turns:
  - orders: {r1: {move: [0, 1]}, r2: {move: [1, 0]}, r3: {move: [-1, 0]}}
expect: {refused: [], squads: {r1: {at: [0, 0]}, r2: {at: [0, 0]}, r3: {at: [0, 0]}}}
---
name: G3 a garrison cannot be attacked, and its friends may enter
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 1}
  b1: {side: blue, at: [2, 2]}
  b2: {side: blue, at: [3, 2], rank: sergeant}
turns:
  - orders: {r1: {attack: [2, 2]}, b2: {move: [2, 2]}}
expect: {battles: {}, squads: {b2: {at: [2, 2]}}}
---
name: G3 a battle closes both the defenders' cell and the attacker's
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 1}
  r2: {side: red, at: [2, 1], rank: sergeant}
  r3: {side: red, at: [0, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}, r2: {move: [2, 2]}, r3: {move: [1, 2]}}
expect: {battles: {r1: {result: null}, r2: null}, squads: {r2: {at: [2, 1]}, r3: {at: [0, 2]}}}
---
name: G4 an option above the rank refuses the whole order, its reaction too
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 1}
  b1: {side: blue, at: [2, 2], rank: lieutenant}
turns:
  - orders: {r1: {attack: [2, 2]}, b1: {reaction: retreat, onslaught: true}}
expect: {refused: [b1], battles: {r1: {defenders: [b1]}}}
---
name: G4 what else is refused
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [0, 0], rank: major}
  r2: {side: red, at: [0, 0], rank: major}
  r3: {side: red, at: [0, 0], rank: major}
  r4: {side: red, at: [0, 0], rank: major}
  r5: {side: red, at: [0, 0], rank: major}
  r6: {side: red, at: [0, 0], rank: major}
  r7: {side: red, at: [0, 0]}
turns:
  - orders:
      r1: {reaction: flight}
      r2: {split: true}
      r3: {siege: keep}
      r4: {forced_march: [[0, 1], [1, 2]]}
      r5: {move: [0, 0]}
      r6: {siege: nowhere}
      r7: {rest: true}
      r9: {rest: true}
expect: {refused: [r1, r2, r3, r4, r5, r6, r7, r9]}
---
name: G4 two turn actions are an error
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
turns:
  - orders: {r1: {rest: true, move: [1, 1]}}
expect: {error: "turns[1].orders.r1: An order has one turn action"}
---
name: G5 equal dice go to the id that sorts first
squads:
  r1: {side: red, at: [0, 0]}
  b1: {side: blue, at: [2, 2]}
  b2: {side: blue, at: [2, 2], morale: -1}
turns:
  - dice: {initiative.r1: 7, initiative.b1: 7, initiative.b2: 20}
expect: {initiative: [b1, r1, b2]}
---
name: G5 a squad that retreated loses its action
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 1}
  b1: {side: blue, at: [2, 2], rank: lieutenant}
turns:
  - orders: {r1: {attack: [2, 2]}, b1: {rest: true, reaction: retreat}}
expect: {squads: {b1: {at: [3, 2], morale: -1}}}
---
name: G6 morale counts as the action began
squads:
  r1: {side: red, at: [0, 2], rank: captain, morale: -4}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {forced_march: [[1, 2], [2, 2]]}}
expect: {battles: {r1: {at: [2, 2]}}, squads: {r1: {morale: -5}}}
---
name: G6 at -5 a march still covers free cells
squads:
  r1: {side: red, at: [0, 2], rank: captain, morale: -5}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {forced_march: [[1, 2], [2, 2]]}}
expect: {battles: {}, squads: {r1: {at: [1, 2]}}}
---
name: G6 a barred march is paid for and goes no further
board: {width: 5, height: 5, blocked: [[1, 2]]}
squads:
  r1: {side: red, at: [0, 2], rank: captain}
turns:
  - orders: {r1: {forced_march: [[1, 2], [2, 2]]}}
expect: {squads: {r1: {at: [0, 2], morale: -2}}}
---
name: G6 a march ends where it meets an enemy, even one who leaves
squads:
  r1: {side: red, at: [0, 2], rank: captain}
  b1: {side: blue, at: [1, 2]}
turns:
  - orders: {r1: {forced_march: [[1, 2], [1, 3]]}, b1: {reaction: flight}}
expect: {squads: {r1: {at: [1, 2]}, b1: {at: [2, 2]}}}
---
name: G7 flight tries north before south, and retreat neither
squads:
  r1: {side: red, at: [3, 2], rank: lieutenant, morale: 1}
  b1: {side: blue, at: [4, 2]}
  b2: {side: blue, at: [4, 2], rank: lieutenant}
turns:
  - orders: {r1: {move: [4, 2], pursuit: true}, b1: {reaction: flight}, b2: {reaction: retreat}}
expect: {battles: {r1: {at: [4, 2], defenders: [b2]}}, squads: {r1: {morale: 1}, b1: {at: [4, 1]}}}
---
name: G7 flight tries east before west
squads:
  r1: {side: red, at: [2, 1], rank: sergeant}
  g1: {side: green, at: [2, 3]}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}, b1: {reaction: flight}}
expect: {squads: {b1: {at: [3, 2]}}}
---
name: G7 a squad gives way once a turn
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 2}
  r2: {side: red, at: [3, 1], rank: sergeant, morale: 1}
  b1: {side: blue, at: [2, 2], rank: lieutenant}
turns:
  - orders: {r1: {attack: [2, 2]}, r2: {attack: [3, 2]}, b1: {reaction: retreat}}
expect: {battles: {r2: {at: [3, 2]}}, squads: {b1: {morale: -1}}}
---
name: G8 pursuit follows an attack, and those it meets cannot react
squads:
  r1: {side: red, at: [1, 2], rank: captain, morale: 1}
  b1: {side: blue, at: [2, 2], rank: lieutenant}
  b2: {side: blue, at: [3, 2], rank: lieutenant}
turns:
  - orders: {r1: {attack: [2, 2], pursuit: true, onslaught: true}, b1: {reaction: retreat}, b2: {reaction: retreat}}
expect: {battles: {r1: {defenders: [b1, b2], phases: [terrain, melee]}}, squads: {r1: {at: [3, 2], morale: -2}}}
---
name: G8 G9 pursuit to a closed cell is paid for, and onslaught is not
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [0, 2], rank: captain, morale: 1}
  b1: {side: blue, at: [1, 2], rank: lieutenant}
turns:
  - orders: {r1: {move: [1, 2], pursuit: true, onslaught: true}, b1: {reaction: retreat}}
expect: {battles: {}, squads: {r1: {at: [1, 2], morale: 0}, b1: {at: [2, 2]}}}
---
name: G8 pursuit of those who died in flight is paid for
squads:
  r1: {side: red, at: [1, 2], rank: lieutenant}
  b1: {side: blue, at: [2, 2], soldiers: [], virtual: 1}
turns:
  - orders: {r1: {move: [2, 2], pursuit: true}, b1: {reaction: flight}}
expect: {battles: {}, squads: {r1: {at: [2, 2], morale: -1}, b1: null}}
---
name: G9 a defender's options cost nothing
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2], rank: major}
turns:
  - orders: {r1: {attack: [2, 2]}, b1: {onslaught: true}}
expect: {battles: {r1: {phases: [terrain, shooting, melee]}}, squads: {b1: {morale: 0}}}
---
name: G13 a merge leaves out who gave way, and is done at a stop
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: -1}
  b1: {side: blue, at: [2, 2], rank: lieutenant}
  b2: {side: blue, at: [2, 2]}
  g1: {side: green, at: [0, 0]}
  g2: {side: green, at: [0, 0]}
turns:
  - orders: {r1: {attack: [2, 2]}, b1: {merge: true, reaction: retreat}, b2: {merge: true}, g1: {merge: true}, g2: {merge: true}}
expect: {battles: {r1: {result: null}}, squads: {b1: {army: null}, b2: {army: null}, g2: {army: g1}}}
---
name: G13 an army counts once for each of its squads
squads:
  r1: {side: red, at: [0, 0], rank: sergeant, morale: 4}
  r2: {side: red, at: [0, 0], morale: 4, army: r1}
  r3: {side: red, at: [0, 0], rank: lieutenant, morale: -4}
turns:
  - orders: {r1: {merge: true}, r3: {merge: true}}
expect: {initiative: [r1, r3], squads: {r2: {morale: 2, army: r3}}}
---
name: G13 equals name the commander
squads:
  r1: {side: red, at: [0, 0], rank: lieutenant}
  r2: {side: red, at: [0, 0], rank: lieutenant}
  r3: {side: red, at: [0, 0], rank: sergeant}
turns:
  - orders: {r1: {merge: true, commander: r2}, r2: {merge: true}, r3: {merge: true, commander: r3}}
expect: {squads: {r1: {army: r2}}}
---
name: G13 equals who disagree are led by the first id
squads:
  r1: {side: red, at: [0, 0], rank: lieutenant}
  r2: {side: red, at: [0, 0], rank: lieutenant}
  r3: {side: red, at: [0, 0], rank: lieutenant}
turns:
  - orders: {r1: {merge: true}, r2: {merge: true, commander: r2}, r3: {merge: true, commander: r3}}
expect: {squads: {r3: {army: r1}}}
---
name: G14 only the commander takes orders
squads:
  r1: {side: red, at: [0, 0], rank: sergeant}
  r2: {side: red, at: [0, 0], rank: sergeant, army: r1}
turns:
  - orders: {r1: {move: [0, 1]}, r2: {rest: true}}
expect: {refused: [r2], squads: {r2: {at: [0, 1], morale: 0}}}
---
name: G14 flight halves each member, and a dead commander is replaced
squads:
  r1: {side: red, at: [1, 2], rank: lieutenant}
  b1: {side: blue, at: [2, 2], soldiers: [], virtual: 1}
  b2: {side: blue, at: [2, 2], virtual: 3, army: b1}
  b3: {side: blue, at: [2, 2], virtual: 3, army: b1}
turns:
  - orders: {r1: {attack: [2, 2], pursuit: true}, b1: {reaction: flight}}
expect: {battles: {r1: {defenders: [b2]}}, squads: {b1: null, b2: {virtual: 1, morale: -2}, b3: {virtual: 1, army: b2}}}
---
name: G14 a split is at once, and only the commander keeps the reaction
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2], rank: lieutenant, morale: 2}
  b2: {side: blue, at: [2, 2], rank: lieutenant, morale: 2, army: b1}
turns:
  - orders: {b1: {split: true, reaction: retreat}, r1: {attack: [2, 2]}}
expect: {battles: {r1: {defenders: [b2]}}, squads: {b1: {at: [3, 2], morale: 1}, b2: {morale: 2, army: null}}}
