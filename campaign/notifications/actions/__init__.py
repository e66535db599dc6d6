from campaign.notifications.actions.telling import notify, send_account_mail, send_to_address
from campaign.notifications.message import Message

__all__ = ["Message", "notify", "send_account_mail", "send_to_address"]
