from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.refusals import Refusal
from campaign.people.availability import distinct_towns
from campaign.people.models import Absence, Contact, Town

MOST_TOWNS = 10
MOST_ABSENCES = 20


@transaction.atomic
def set_towns(user: User, names: Iterable[str]) -> None:
    towns = distinct_towns(names)
    if len(towns) > MOST_TOWNS:
        raise Refusal(_("Name no more than %(limit)s towns.") % {"limit": MOST_TOWNS})
    user.towns.all().delete()
    Town.objects.bulk_create(Town(user=user, name=name) for name in towns)


@transaction.atomic
def add_absence(user: User, first_day: date, last_day: date) -> Absence:
    if last_day < first_day:
        raise Refusal(_("The last day comes before the first."))
    if last_day < timezone.localdate():
        raise Refusal(_("Those days are over."))
    user.absences.filter(last_day__lt=timezone.localdate()).delete()
    if user.absences.count() >= MOST_ABSENCES:
        raise Refusal(_("Give no more than %(limit)s absences.") % {"limit": MOST_ABSENCES})
    same = user.absences.filter(first_day=first_day, last_day=last_day).first()
    return same or user.absences.create(first_day=first_day, last_day=last_day)


def remove_absence(user: User, key: str) -> None:
    for absence in user.absences.all():
        if absence.key == key:
            absence.delete()


def contact_of(user: User) -> str:
    return Contact.objects.filter(user=user).values_list("text", flat=True).first() or ""


def set_contact(user: User, text: str) -> None:
    if text:
        Contact.objects.update_or_create(user=user, defaults={"text": text})
    else:
        Contact.objects.filter(user=user).delete()
