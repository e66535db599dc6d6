from celery import shared_task

from campaign.turns.actions import advancing


@shared_task(name="turns.advance")
def advance(campaign_id: int) -> None:
    advancing.advance(campaign_id)
