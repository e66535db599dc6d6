from django.contrib.auth.models import Permission
from django.urls import reverse

from accounts.links import password_reset_url
from accounts.models import SitePolicy
from tests.support.forms import fields_of


def test_the_owner_gets_a_link_to_set_a_password(admin_client, ann, time_machine):
    time_machine.move_to(ann.date_joined, tick=False)
    page = admin_client.get(reverse("admin:accounts_user_change", args=[ann.pk]))
    assert password_reset_url(ann) in page.text


def test_an_address_that_the_owner_sets_is_verified(admin_client, ann):
    data = {"username": "ann", "email": "new@example.org", "is_active": "on"}
    url = reverse("admin:accounts_user_change", args=[ann.pk])
    admin_client.post(url, fields_of(admin_client.get(url)) | data)
    assert list(ann.emailaddress_set.values_list("email", "verified")) == [(data["email"], True)]


def test_the_owner_edits_the_one_policy(admin_client):
    form_url = admin_client.get(reverse("admin:accounts_sitepolicy_changelist")).url
    admin_client.post(
        form_url,
        fields_of(admin_client.get(form_url)) | {"sign_up": "invited", "starters": "chosen"},
    )
    assert SitePolicy.objects.get().sign_up == "invited"


def test_no_permission_short_of_ownership_opens_users_or_the_policy(client, ann):
    ann.is_staff = True
    ann.save()
    ann.user_permissions.set(Permission.objects.all())
    client.force_login(ann)
    for url in (
        reverse("admin:accounts_user_changelist"),
        reverse("admin:accounts_user_change", args=[ann.pk]),
        reverse("admin:accounts_sitepolicy_changelist"),
    ):
        response = client.get(url)
        assert response.status_code == 403 or "/login/" in response.url


def test_russian_titles_need_no_declension(admin_client):
    url = reverse("admin:accounts_user_changelist")
    page = admin_client.get(url, headers={"Accept-Language": "ru"}).text
    assert "Выберите запись для правки: пользователь" in page
    assert "1 запись" in page


def test_the_owner_adds_an_account(admin_client, django_user_model):
    data = {"username": "boris", "password1": "a long way home", "password2": "a long way home"}
    admin_client.post(reverse("admin:accounts_user_add"), data)
    assert django_user_model.objects.get(username="boris").check_password("a long way home")
