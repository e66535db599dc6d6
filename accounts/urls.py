from allauth.account.urls import urlpatterns as allauth_patterns
from django.urls import path

from accounts import views
from accounts.audience import Audience, declare

app_name = "accounts"
urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("language/", views.language, name="language"),
    path("correct-address/", views.correct_address, name="correct_address"),
    path("sign-in-again/", views.sign_in_again, name="sign_in_again"),
]

# allauth guards its own views; they are labelled here so that they are tested like ours.
ALLAUTH_AUDIENCES = {
    Audience.ANYONE: {
        "account_login",
        "account_logout",
        "account_inactive",
        "account_signup",
        "account_email_verification_sent",
        "account_reset_password",
        "account_reset_password_done",
        "account_reset_password_from_key_done",
        "account_confirm_login_code",
    },
    Audience.TOKEN: {"account_confirm_email", "account_reset_password_from_key"},
    Audience.SIGNED_IN: {
        "account_email",
        "account_change_password",
        "account_set_password",
        "account_reauthenticate",
        "account_request_reauthentication_code",
        "account_confirm_reauthentication_code",
    },
}
for pattern in allauth_patterns:
    for audience, names in ALLAUTH_AUDIENCES.items():
        if pattern.name in names:
            declare(audience)(pattern.callback)
