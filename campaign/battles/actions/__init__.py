"""The only writers of battles: `opening` for rulesets, `playing` for players, `ruling` for masters.

All of them end in `progress.review`, which works out where the battle now stands.
"""
