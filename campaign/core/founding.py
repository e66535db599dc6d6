from accounts.models import User
from accounts.reading import zone_of
from campaign.core.models import Campaign, Membership
from campaign.core.setting_groups import TIME_LIMITS


def found_campaign(user: User, name: str, ruleset: str) -> Membership:
    """An empty campaign in the user's time zone. Gives his seat as its master."""
    campaign = Campaign.objects.create(
        name=name[:120],
        ruleset=ruleset,
        time_zone=zone_of(user),
        publicity=Campaign.Publicity.RESULTS,
        **TIME_LIMITS,
    )
    return campaign.seats.create(user=user, role=Membership.Role.MASTER)
