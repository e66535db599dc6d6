from accounts.models import User
from campaign.diplomacy.models import Letter, Receipt, Remark


def erase(user: User) -> None:
    """Take the user's name off his letters and remarks, which stay with his side."""
    Letter.objects.filter(author=user).update(author=None)
    Remark.objects.filter(author=user).update(author=None)
    Receipt.objects.filter(user=user).delete()
    # In a campaign that he loaded from a file, they bear only his name.
    his = user.seats.values("campaign")
    letters = Letter.objects.filter(thread__campaign__in=his)
    for written in (letters, Remark.objects.filter(side__campaign__in=his)):
        written.filter(former_name=str(user)).update(former_name="")
