from campaign.diplomacy.actions import offering, writing


def arguments(cast):
    letter = writing.write_to_sides(cast.player, [cast.enemy.side], "A truce", "Until spring.")
    key = {"key": letter.thread.key}
    offer = offering.offer(cast.player, cast.enemy.side, "truce", 2)
    return {
        "diplomacy:thread": key,
        "diplomacy:masters_thread": key,
        "diplomacy:answer": {"key": offer.key},
    }
