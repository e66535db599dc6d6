from celery import shared_task

from campaign.notifications.actions import sending, telling


@shared_task(name=telling.SEND_TASK)
def send() -> None:
    sending.send_due()
