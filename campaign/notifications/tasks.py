from celery import shared_task

from campaign.notifications.actions import linking, posting, sending, telling


@shared_task(name=telling.SEND_TASK)
def send() -> None:
    sending.send_due()


@shared_task(name=telling.POST_TASK)
def post(kind: str) -> None:
    posting.post_due(kind)


@shared_task(name=linking.LISTEN_TASK)
def listen() -> None:
    linking.listen()
