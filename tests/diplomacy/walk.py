from campaign.diplomacy.actions import writing


def arguments(cast):
    letter = writing.write_to_sides(cast.player, [cast.enemy.side], "A truce", "Until spring.")
    key = {"key": letter.thread.key}
    return {"diplomacy:thread": key, "diplomacy:masters_thread": key}
