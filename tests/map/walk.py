from django.core.files.base import ContentFile

from campaign.map.models import Atlas, OwnWords


def arguments(cast):
    sheet = {"width": 100, "height": 100, "picture": ContentFile(b"RIFF", "map.webp")}
    Atlas.objects.update_or_create(campaign=cast.campaign, defaults=sheet)
    OwnWords.objects.get_or_create(campaign=cast.campaign)
    cast.player.side.score_awards.create(score=1, reason="Best painted")
    return {}
