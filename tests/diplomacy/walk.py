from campaign.diplomacy.actions import binding, offering, writing


def arguments(cast):
    letter = writing.write_to_sides(cast.player, [cast.enemy.side], "A truce", "Until spring.")
    key = {"key": letter.thread.key}
    offer = offering.offer(cast.player, cast.enemy.side, "truce", 2)
    green = cast.campaign.sides.get(key="green")
    cast.campaign.pacts.create(first=green, second=cast.player.side, kind="truce")
    binding.denounce(cast.player, green)
    return {
        "diplomacy:thread": key,
        "diplomacy:masters_thread": key,
        "diplomacy:answer": {"key": offer.key},
    }
