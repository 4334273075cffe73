from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from accounts import mail
from accounts.lookalikes import LONGEST_TYPED, spelling
from accounts.models import Player, User
from accounts.names import LONGEST, SHORTEST, tidy
from web.words import say
from words.marking import phrase


def account_named(typed: str) -> User | None:
    """SQLite ignores the case of ASCII letters only, so the name is looked up by its spelling."""
    name = tidy(typed)
    return User.objects.filter(username=name).first() or User.objects.filter(player__spelling=spelling(name)).first()


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        notes = {
            "username": say(
                phrase(
                    "{shortest} to {longest} characters. Other players will see it.", shortest=SHORTEST, longest=LONGEST
                )
            ),
            "email": gettext("Without one, you can't reset a forgotten password."),
            "password1": gettext("At least 8 characters, and not a common one."),
        }
        for name, field in self.fields.items():
            field.help_text = notes[name]
        self.fields["username"].widget.attrs["maxlength"] = LONGEST


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].validators.append(MaxLengthValidator(LONGEST_TYPED))

    def clean_login(self) -> str:
        user = account_named(self.cleaned_data["login"])
        return user.username if user else tidy(self.cleaned_data["login"])


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    """The worker looks the address up, so neither this form's words nor its timing depend on what it finds."""

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save(self, request: HttpRequest, **_: Any) -> str:
        address: str = self.cleaned_data["email"]
        mail.queue_password_reset(address, request.build_absolute_uri("/"))
        return address


class DeletionForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type your name to confirm"),
        max_length=LONGEST_TYPED,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_name(self) -> str:
        if spelling(self.cleaned_data["name"]) != spelling(self.player.name):
            raise forms.ValidationError(say(phrase("Your name is {name:user}.", name=self.player.name)))
        return self.player.name


class BlockForm(forms.Form):
    player = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    action = forms.ChoiceField(choices=[("block", "block"), ("unblock", "unblock")])
