from accounts.models import User
from campaign.diplomacy.models import Letter, Receipt, Remark


def erase(user: User) -> None:
    """His words stay with the side in whose name he wrote them, but are no longer his."""
    Letter.objects.filter(author=user).update(author=None)
    Remark.objects.filter(author=user).update(author=None)
    Receipt.objects.filter(user=user).delete()
