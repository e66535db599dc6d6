from django.core.files.base import ContentFile

from campaign.map.models import Atlas


def arguments(cast):
    sheet = {"width": 100, "height": 100, "picture": ContentFile(b"RIFF", "map.webp")}
    Atlas.objects.update_or_create(campaign=cast.campaign, defaults=sheet)
    return {}
