from django.utils.translation import pgettext_lazy

from campaign.setup.wizards import WizardStep

UNITS = WizardStep("provinces:units", pgettext_lazy("step", "Unit lists"), "clipboard-list")
ARMIES = WizardStep("provinces:armies", pgettext_lazy("step", "Armies"), "swords")
# In a war in points, in place of both.
FORCES = WizardStep("provinces:forces", pgettext_lazy("step", "Armies"), "swords")
