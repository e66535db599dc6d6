from django.contrib.admin.apps import AdminConfig


class MastersAdminConfig(AdminConfig):
    default_site = "campaign.core.admin_site.MastersSite"
