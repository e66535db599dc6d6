"""The only writers of invasions.

`opening` and `quick_start` start them, `choosing` and `claiming` are what sides do between battles,
`ruling` is what masters do, and `files` keeps the battlefields. `progress` works out the next step;
`upkeep` and `checkpoints` answer to the clock, the campaign's end and a roll-back.
"""
