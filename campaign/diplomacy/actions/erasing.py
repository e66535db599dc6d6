from accounts.models import User
from campaign.diplomacy.models import Letter, Receipt, Remark


def erase(user: User) -> None:
    """Take the user's name off his letters and remarks, which stay with his side."""
    Letter.objects.filter(author=user).update(author=None)
    Remark.objects.filter(author=user).update(author=None)
    Receipt.objects.filter(user=user).delete()
