ruleset: invasion
---
name: I16 a series begins level, with none of the ladder's keys
rules: {series: 2}
expect: {status: running, wins: {invader: 0, defender: 0}, stage: null, mode: null, minutes: null}
---
name: I16 one game conquers
rules: {series: 1}
battles: [invader]
expect: {status: conquered, wins: {invader: 1, defender: 0}}
---
name: I16 the defender's second win expels
rules: {series: 2}
battles: [defender, invader, defender]
expect: {status: expelled, wins: {invader: 1, defender: 2}}
---
name: I16 draws are played again, past any cap on repeats
rules: {series: 2, max_repeats: 0}
battles: [invader, time, defender, time, time]
expect: {status: running, wins: {invader: 1, defender: 1}}
---
name: I16 a draw may count for the defender
rules: {series: 2, series_draw: defender}
battles: [time, invader, defender]
expect: {status: expelled, wins: {invader: 1, defender: 2}}
---
name: I16 crossings are ignored
rules: {series: 1}
battles: [{outcome: invader, crossings_taken: false}]
expect: {status: conquered}
---
name: I16 no counterattack is on offer
rules: {series: 2}
battles: [time, {outcome: defender, counterattack: true}]
expect: {error: No counterattack}
---
name: I16 conceding keeps the wins
rules: {series: 3}
battles: [invader, concede]
expect: {status: abandoned, wins: {invader: 1, defender: 0}}
---
name: I16 surrendering is no win
rules: {series: 3}
battles: [surrender]
expect: {status: conquered, wins: {invader: 0, defender: 0}}
---
name: I16 nothing follows the end
rules: {series: 1}
battles: [defender, invader]
expect: {error: already over}
---
name: I16 a series needs a win
rules: {series: 0}
expect: {error: series}
