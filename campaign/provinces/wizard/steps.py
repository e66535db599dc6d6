from django.utils.translation import pgettext_lazy

from campaign.setup.wizards import WizardStep

UNITS = WizardStep("provinces:units", pgettext_lazy("step", "Unit lists"), "clipboard-list")
ARMIES = WizardStep("provinces:armies", pgettext_lazy("step", "Armies"), "swords")
