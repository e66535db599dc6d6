from campaign.notifications.actions.announcing import Picture, announce
from campaign.notifications.actions.choosing import dismiss
from campaign.notifications.actions.telling import notify, send_account_mail, send_to_address
from campaign.notifications.message import Message

__all__ = [
    "Message",
    "Picture",
    "announce",
    "dismiss",
    "notify",
    "send_account_mail",
    "send_to_address",
]
