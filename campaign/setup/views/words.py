from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on
from campaign.map.words import words_of
from campaign.setup import fingerprints, wizards
from campaign.setup.actions import settings
from campaign.setup.forms.base import EditForm, all_valid
from campaign.setup.forms.words import WordsForm
from campaign.setup.views.shared import next_url, onward, part_of, show


@part_of(wizards.WORDS)
def own_words(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    form = EditForm(master, fingerprints.words(campaign), **posted(request))
    words = WordsForm(words_of(campaign), **posted(request))
    if all_valid(form, words):
        with shown_on(form):
            # The texts may be pages long, so the log only names them.
            changed = ", ".join(str(words[name].label) for name in words.changed_data)
            settings.save_words(replace(form.edit(), changes=changed or "—"), words.entry())
            return onward(request, master, next_url(master, wizards.WORDS))
    context = {"words": words, "is_a_step": wizards.WORDS in wizards.wizard_of(campaign).steps}
    return show(request, master, "setup/words.html", wizards.WORDS, form=form, **context)
