ruleset: grid
board: {width: 5, height: 5}
sides: {red: {}, blue: {}, green: {}}
---
name: G1 a standard-bearer alone is no squad
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: red, losses: {b1: {soldiers: [0]}}}}
expect: {squads: {b1: null}, battles: {r1: {result: rout, winner: red}}}
---
name: G10 changes are summed before the limit
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2], rank: sergeant, morale: -5}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: blue, losses: {b1: {officer: true, standard: true}}}}
expect: {squads: {b1: {morale: -5, rank: null, standard: false}}}
---
name: G10 one squad's loss spoils the whole side's rout
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2], rank: sergeant}
  b2: {side: blue, at: [2, 2], virtual: 2}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: blue, losses: {b2: {virtual: 1}}}}
expect: {squads: {b1: {morale: 1, rank: lieutenant}, b2: {morale: 1, rank: null, virtual: 1}}}
---
name: G10 wins are counted towards a rank
rules: {wins_per_rank: 2}
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: red}}
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: red}}
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: red}}
expect: {squads: {r1: {rank: lieutenant, morale: 5}}}
---
name: G10 a report cannot name a winner who was not there
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {winner: green}}
expect: {error: "did not fight"}
---
name: G10 a report cannot name a battle that is not there
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {b1: {winner: red}}
expect: {error: "turns[1]: battles: b1: No battle"}
---
name: G10 a report cannot name a squad that was not there
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {r2: {}}}}
expect: {error: "not a squad in this battle"}
---
name: G10 a report cannot name a missing officer
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {b1: {officer: true}}}}
expect: {error: "no officer"}
---
name: G10 a report cannot name too many virtual fighters
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {b1: {virtual: 1}}}}
expect: {error: "from 0 to 0"}
---
name: G10 a report cannot name too few soldiers
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {b1: {soldiers: []}}}}
expect: {error: "every soldier"}
---
name: G10 a report cannot name a soldier who heals
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {b1: {soldiers: [4]}}}}
expect: {error: "from 0 to 3"}
---
name: G11 in a draw the attacker goes back
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {move: [2, 2]}}
    battles: {r1: {winner: null}}
expect: {squads: {r1: {at: [1, 2], morale: 0, rank: sergeant}, b1: {at: [2, 2]}}}
---
name: G11 with the way back taken the attacker goes aside
squads:
  r1: {side: red, at: [1, 2], rank: sergeant, morale: 1, virtual: 4}
  b1: {side: blue, at: [2, 2]}
  b2: {side: blue, at: [0, 2], rank: sergeant}
turns:
  - orders: {r1: {move: [2, 2]}, b2: {move: [1, 2]}}
    battles: {r1: {winner: blue}}
expect: {squads: {r1: {at: [2, 1], virtual: 4}}}
---
name: G11 with no free cell the loser is taken prisoner
board: {width: 5, height: 5, blocked: [[2, 1], [2, 3], [3, 2]]}
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {move: [2, 2]}}
    battles: {r1: {winner: red}}
expect: {squads: {b1: null}}
---
name: G11 a past battle closes no cell
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
  r2: {side: red, at: [4, 2], rank: sergeant}
  b2: {side: blue, at: [3, 2]}
turns:
  - orders: {r1: {move: [2, 2]}, r2: {attack: [3, 2]}}
    battles: {r1: {winner: red}, r2: {}}
expect: {squads: {b1: {at: [3, 2]}}}
---
name: G11 battles are cleared in the order in which they began
squads:
  r1: {side: red, at: [0, 2], rank: sergeant}
  r2: {side: red, at: [4, 2], rank: sergeant, morale: 1}
  b1: {side: blue, at: [1, 2]}
  g1: {side: green, at: [3, 2]}
turns:
  - orders: {r1: {move: [1, 2]}, r2: {move: [3, 2]}}
    battles: {r1: {winner: red}, r2: {winner: red}}
expect: {squads: {g1: {at: [2, 2]}, b1: {at: [1, 1]}}}
---
name: G11 a pursuer goes back to the cell that the fugitive left
squads:
  r1: {side: red, at: [3, 2], rank: lieutenant}
  b1: {side: blue, at: [4, 2]}
turns:
  - orders: {r1: {attack: [4, 2], pursuit: true}, b1: {reaction: flight}}
    battles: {r1: {winner: blue}}
expect: {squads: {r1: {at: [4, 2]}, b1: {at: [4, 1]}}}
---
name: G12 a siege is paid for once and lasts through other actions
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
turns:
  - orders: {r1: {siege: keep}}
  - orders: {r1: {siege: keep}}
  - orders: {r1: {rest: true}}
expect: {forts: {keep: red}, squads: {r1: {morale: -2}}}
---
name: G12 no siege at -5 or of one's own fort
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major, morale: -5}
  b1: {side: blue, at: [3, 2], rank: major}
turns:
  - orders: {r1: {siege: keep}, b1: {siege: keep}}
expect: {refused: [], sieges: {}, squads: {b1: {morale: 0}}}
---
name: G12 leaving the cell ends a siege, even to come back
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
turns:
  - orders: {r1: {siege: keep}}
  - orders: {r1: {forced_march: [[0, 2], [1, 2]]}}
  - {}
expect: {forts: {keep: blue}, sieges: {}}
---
name: G12 a siege ends with its Major
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
  b1: {side: blue, at: [2, 2], rank: sergeant}
turns:
  - orders: {r1: {siege: keep}}
  - {}
  - orders: {b1: {attack: [1, 2]}}
    battles: {b1: {winner: red, losses: {r1: {officer: true}}}}
expect: {forts: {keep: blue}, sieges: {}}
---
name: G12 G14 a captain promoted in his place keeps it up
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
  r2: {side: red, at: [1, 2], rank: captain, army: r1}
  b1: {side: blue, at: [2, 2], rank: sergeant}
turns:
  - orders: {r1: {siege: keep}}
  - {}
  - orders: {b1: {attack: [1, 2]}}
    battles: {b1: {winner: red, losses: {r1: {officer: true}}}}
expect: {forts: {keep: red}, squads: {r1: {army: r2}, r2: {rank: major}}}
---
name: G12 a siege survives merge and stays with the commander on split
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
  r2: {side: red, at: [1, 2], rank: major}
turns:
  - orders: {r2: {siege: keep}}
  - orders: {r1: {merge: true}, r2: {merge: true}}
  - orders: {r1: {split: true}}
expect: {forts: {keep: red}, squads: {r2: {army: null}}}
---
name: G12 the earliest in initiative takes it, and all sieges end
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major, morale: 1}
  g1: {side: green, at: [2, 1], rank: major}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {siege: keep}, g1: {siege: keep}}
  - {}
  - {}
expect: {forts: {keep: red}, sieges: {}, squads: {b1: {at: [3, 2]}}}
---
name: G12 all forts change hands before a garrison leaves
turns: [{}]
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue, sieges: {r1: 2}}, tower: {at: [3, 2], owner: blue, sieges: {r2: 2}}}}
squads:
  r1: {side: red, at: [1, 2], rank: major, morale: 1}
  r2: {side: red, at: [4, 2], rank: major}
  b1: {side: blue, at: [2, 2]}
expect: {forts: {keep: red, tower: red}, squads: {b1: {at: [2, 1]}}}
---
name: G12 two garrisons take each other's forts
turns: [{}]
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue, sieges: {r1: 2}}, tower: {at: [1, 2], owner: red, sieges: {b1: 2}}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
  b1: {side: blue, at: [2, 2], rank: major}
expect: {forts: {keep: red, tower: blue}, squads: {r1: {at: [0, 2]}, b1: {at: [3, 2]}}}
---
name: G14 an army feels every member's loss, and an army of one is a squad
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
  r2: {side: red, at: [1, 2], rank: sergeant, army: r1}
turns:
  - orders: {r1: {attack: [2, 2]}}
    battles: {r1: {losses: {r1: {officer: true, soldiers: [0]}, r2: {standard: true}}}}
expect: {squads: {r1: null, r2: {morale: -2, army: null}}}
---
name: a carried battle holds its squads and its cell
squads:
  r1: {side: red, at: [1, 2], rank: sergeant}
  b1: {side: blue, at: [2, 2]}
  r2: {side: red, at: [2, 1], rank: sergeant}
turns:
  - orders: {r1: {move: [2, 2]}}
    carry_over: [r1]
  - orders: {b1: {reaction: flight}, r2: {move: [2, 2]}}
    battles: {r1: {winner: red}}
expect: {refused: [b1], squads: {r1: {morale: 2}, r2: {at: [2, 1]}, b1: {at: [3, 2]}}}
---
name: a fort does not fall while its garrison's battle is carried
board: {width: 5, height: 5, forts: {keep: {at: [2, 2], owner: blue}}}
squads:
  r1: {side: red, at: [1, 2], rank: major}
  r2: {side: red, at: [3, 2]}
  b1: {side: blue, at: [2, 2], rank: sergeant}
turns:
  - orders: {r1: {siege: keep}}
  - {}
  - orders: {b1: {attack: [3, 2]}}
    carry_over: [b1]
expect: {forts: {keep: blue}, sieges: {keep: {r1: 2}}}
---
name: G11 a third side that is driven into an emptied battlefield stays there
squads:
  r1: {side: red, at: [0, 2], rank: sergeant, morale: 2}
  g1: {side: green, at: [1, 2]}
  r2: {side: red, at: [2, 1], rank: sergeant, morale: 1}
  b1: {side: blue, at: [2, 2]}
turns:
  - orders: {r1: {move: [1, 2]}, r2: {attack: [2, 2]}}
    battles: {r1: {winner: red}, r2: {winner: red, losses: {b1: {soldiers: [0]}}}}
expect: {squads: {g1: {at: [2, 2]}, b1: null}}
