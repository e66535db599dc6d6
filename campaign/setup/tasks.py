from celery import shared_task

from campaign.setup.actions import jobs


@shared_task(name=jobs.TASK)
def run_job(key: str) -> None:
    jobs.run(key)
