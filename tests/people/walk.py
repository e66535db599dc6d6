from campaign.core.models import Campaign
from campaign.people.actions import applying, inviting, passwords
from tests.support.cast import make_seat, make_user


def arguments(cast):
    Campaign.objects.filter(pk=cast.campaign.pk).update(takes_applications=True)
    invitation = inviting.invite(cast.master, "spectator")[0]
    application = applying.apply(make_user("Applicant"), cast.campaign, None, "")
    seat = {"seat_key": cast.teammate.key}
    # Signing in cancels a password link, so this one is for someone outside the cast.
    forgetful = make_seat(cast.campaign, "Forgetful", "red")
    token = passwords.issue_link(cast.master, forgetful, "").split("/")[-2]
    return {
        "people:revoke": {"invitation_key": invitation.key},
        "people:application": {"application_key": application.key},
        "people:seat": seat,
        "people:appoint": seat,
        "people:bench": seat,
        "people:remove": seat,
        "people:replace": seat,
        "people:password_link": seat,
        "people:join": {"token": invitation.token},
        "people:apply": {"campaign_key": cast.campaign.key},
        "people:set_password": {"token": token},
    }
