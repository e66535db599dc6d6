ruleset: grid
board: {width: 5, height: 5}
sides: {red: {}, blue: {}, green: {}}
---
name: a squad off the board
squads:
  r1: {side: red, at: [5, 0]}
expect: {error: "squads.r1: The cell is off"}
---
name: a squad on a blocked cell
board: {width: 5, height: 5, blocked: [[0, 0]]}
squads:
  r1: {side: red, at: [0, 0]}
expect: {error: "blocked"}
---
name: a squad of an unknown side
squads:
  r1: {side: pink, at: [0, 0]}
expect: {error: "“pink” is not defined"}
---
name: a squad with an enemy
squads:
  r1: {side: red, at: [0, 0]}
  b1: {side: blue, at: [0, 0]}
expect: {error: "same cell"}
---
name: a squad with nobody in it
squads:
  r1: {side: red, at: [0, 0], soldiers: []}
expect: {error: "needs an officer"}
---
name: a squad with too many hits
squads:
  r1: {side: red, at: [0, 0], soldiers: [4]}
expect: {error: "from 1 to 3"}
---
name: a squad with too much morale
squads:
  r1: {side: red, at: [0, 0], morale: 6}
expect: {error: "squads.r1.morale: This must be at most 5"}
---
name: a squad under a junior
squads:
  r1: {side: red, at: [0, 0]}
  r2: {side: red, at: [0, 0], rank: sergeant, army: r1}
expect: {error: "highest rank"}
---
name: a squad away from its army
squads:
  r1: {side: red, at: [0, 0]}
  r2: {side: red, at: [0, 1], army: r1}
expect: {error: "share one side"}
---
name: a squad in an unknown army
squads:
  r1: {side: red, at: [0, 0], army: r5}
expect: {error: "squads.r1.army"}
---
name: a carried battle without defenders
carried: {r1: {at: [1, 0], origin: [0, 0]}}
squads:
  r1: {side: red, at: [0, 0], rank: sergeant}
expect: {error: "carried.r1"}
---
name: a misspelt die
squads:
  r1: {side: red, at: [0, 0]}
turns:
  - dice: {initative.r1: 3}
expect: {error: no die named}
---
name: without turns the opening position is printed
board: {width: 5, height: 5, terrain: {forest: [[0, 0]]}}
squads:
  r1: {side: red, at: [0, 0], name: Owls, soldiers: [{name: Foma}, 1]}
expect: {battles: {}, initiative: [], refused: [], squads: {r1: {soldiers: [3, 1], standard: true, army: null}}}
