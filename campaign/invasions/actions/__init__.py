"""The only writers of invasions.

`opening` starts them, `choosing` is what sides do between battles, `ruling` is what masters do,
and `files` keeps the battlefields. `progress` works out the next step after any
of them; `upkeep` and `checkpoints` answer to the clock, the campaign's end and a roll-back.
"""
