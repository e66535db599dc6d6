"""Settings come from the environment; with none, everything lives in the data folder."""

import django_stubs_ext

from campaign.settings.accounts import *
from campaign.settings.channels import *
from campaign.settings.environment import *
from campaign.settings.forms import *
from campaign.settings.logs import *
from campaign.settings.security import *
from campaign.settings.services import *
from campaign.settings.site import *

django_stubs_ext.monkeypatch()
