"""The forms that players fill in, and how any of moderation's forms meets a refusal."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django import forms
from django.db.models import QuerySet
from django.urls.converters import IntConverter
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Player
from hearts.refusal import Refusal
from moderation.models import Report
from web.refusals import status_of
from web.words import say

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_CHARACTERS = 1000


class RowId(IntConverter):
    """An id in a URL, short enough for the database's integers."""

    regex = "[0-9]{1,18}"


class Words(forms.CharField):
    def __init__(
        self, label: "StrOrPromise", *, rows: int = 4, max_length: int = MOST_CHARACTERS, **options: Any
    ) -> None:
        super().__init__(label=label, max_length=max_length, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character, and send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ActionForm(forms.Form):
    """`status` is the HTTP status for showing the form again."""

    status = 200

    def carry_out(self, action: Callable[[dict[str, Any]], object]) -> bool:
        """Run `action` on the clean data. A refusal becomes the form's error, so that nothing typed is lost."""
        if not self.is_valid():
            self.status = 400 if self.is_bound else 200
            return False
        try:
            action(self.cleaned_data)
        except Refusal as refusal:
            self.add_error(None, say(refusal.message))
            self.status = status_of(refusal)
            return False
        return True


class ReportLink(forms.Form):
    table = forms.SlugField(required=False)
    player = forms.IntegerField(required=False, min_value=1)
    seq = forms.IntegerField(required=False, min_value=0)


class ReportForm(ActionForm):
    topic = forms.ChoiceField(
        label=gettext_lazy("What is wrong?"),
        choices=[(topic, gettext_lazy(label)) for topic, label in Report.Topic.choices],
        widget=forms.RadioSelect,
    )
    text = Words(gettext_lazy("What happened? (optional)"), required=False)

    def __init__(self, people: QuerySet[Player], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["subject"] = forms.ModelChoiceField(people, label=gettext("Who?"), widget=forms.RadioSelect)


class AppealForm(ActionForm):
    text = Words(
        gettext_lazy("Why should it be undone?"),
        help_text=gettext_lazy("You can appeal once, so say all that matters."),
    )
