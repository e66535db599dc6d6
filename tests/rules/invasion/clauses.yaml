ruleset: invasion
---
name: I2 the crossings matter only to the invader's win
battles: [invader, {outcome: defender, crossings_taken: false}]
expect: {stage: 1, mode: return}
---
name: I2 I8 a fortress whose passes held has withstood a day
battles: [invader, {outcome: invader, crossings_taken: false}]
expect: {stage: 2, siege_days: 1}
---
name: I3 I8 a general battle at a fortress has 120 minutes and adds no day of siege
battles: [invader, time, {outcome: time, counterattack: true}]
expect: {stage: 2, mode: general, minutes: 120, siege_days: 1}
---
name: I3 I6 the way back through a fortress has 120 minutes and is replayed
battles: [invader, invader, defender, time]
expect: {stage: 2, mode: return, minutes: 120, siege_days: 0, may_counterattack: false}
---
name: I3 I8 an open capital has 120 minutes and is still besieged
rules: {capital_fortress: false}
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, time]
expect: {stage: 11, minutes: 120, siege_days: 1}
---
name: I4 stage 5 leads to stage 6
battles: [invader, invader, invader, time, time, invader]
expect: {stage: 6, mode: assault, may_counterattack: false}
---
name: I5 a lost counterattack at the border does not expel
battles: [time, {outcome: invader, counterattack: true}]
expect: {stage: 2, mode: assault}
---
name: I5 a won counterattack at the border expels
battles: [time, {outcome: defender, counterattack: true}]
expect: {status: expelled, stage: null, mode: null, may_counterattack: false}
---
name: I5 before 6 comes 4 even if 5 was played
battles: [invader, invader, invader, time, invader, defender]
expect: {stage: 4, mode: return}
---
name: I6 a draw on the way back does not make stage 4 stage 5
battles: [invader, invader, invader, invader, defender, time]
expect: {stage: 4, mode: return}
---
name: I6 a general battle cannot be declared twice
battles: [time, {outcome: time, counterattack: true}, {outcome: time, counterattack: true}]
expect: {error: "battles[3]: No counterattack"}
---
name: I7 the obligation does not come back
battles: [invader, invader, invader, invader, invader, invader, defender, time]
expect: {stage: 8, mode: assault, may_counterattack: true}
---
name: I7 the defender keeps the map in any assault
battles: [invader, invader, invader, invader, invader, invader, defender, time, defender]
expect: {stage: 8, mode: assault, may_counterattack: true}
---
name: I7 a new arrival brings a new obligation
battles: [invader, invader, invader, invader, invader, invader, time, defender, invader, time]
expect: {stage: 8, mode: general}
---
name: I7 the way back passes the last screen
battles: [invader, invader, invader, invader, invader, invader, invader, defender, defender]
expect: {stage: 7, mode: return, map_by: standard}
---
name: I8 the count starts again
battles: [invader, time, time, defender, invader]
expect: {stage: 2, siege_days: 0, may_counterattack: false}
---
name: I8 a field is not besieged
battles: [time, time]
expect: {stage: 1, siege_days: 0}
---
name: I9 no counterattack at the capital
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, time,
          {outcome: defender, counterattack: true}]
expect: {error: true}
---
name: I9 garrisons are fought highest first
rules: {garrisons: [1, 9, 4]}
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, time, defender]
expect: {stage: 9, mode: garrison, minutes: 120, siege_days: 0}
---
name: I9 stage 5 is not on the line
rules: {garrisons: [10, 5, 2]}
expect: {error: "rules.garrisons: Garrisons stand on three different"}
---
name: I9 the capital is no garrison
rules: {garrisons: [11, 6, 2]}
expect: {error: true}
---
name: I9 garrisons differ
rules: {garrisons: [10, 10, 6, 2]}
expect: {error: true}
---
name: I10 a garrison held at the screen resumes at 6
rules: {garrisons: [4, 2, 1]}
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, defender, invader]
expect: {stage: 6, mode: assault}
---
name: I10 holds are counted afresh for each garrison
rules: {garrison_holds: 3}
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, defender,
          time, time, defender, time, time]
expect: {stage: 6, mode: garrison, siege_days: 0, may_counterattack: false}
---
name: I10 the third hold resumes the invasion
rules: {garrison_holds: 3}
battles: [invader, invader, invader, invader, invader, invader, invader, invader, invader, defender,
          time, invader, time]
expect: {stage: 11, mode: assault, siege_days: 0}
---
name: I11 the defender surrenders
battles: [surrender]
expect: {status: conquered}
---
name: I11 nobody concedes after the end
battles: [surrender, concede]
expect: {error: already over}
---
name: I11 giving up has no counterattack
battles: [time, {outcome: concede, counterattack: true}]
expect: {error: not a battle}
---
name: a map may be repeated up to the cap, counted afresh on each
rules: {max_repeats: 2}
battles: [time, time, invader, time, time]
expect: {status: running, stage: 2}
---
name: past the cap the invasion is abandoned, and stages 4 and 5 are one map
rules: {max_repeats: 2}
battles: [invader, invader, invader, time, time, time]
expect: {status: abandoned}
