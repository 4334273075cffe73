from typing import Any

from allauth.account import forms as allauth
from django import forms

from accounts.lookalikes import spelling
from accounts.models import Player, User
from accounts.names import LONGEST, SHORTEST, tidy


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        notes = {
            "username": f"{SHORTEST} to {LONGEST} characters. Other players will see it.",
            "email": "Without one, you can't reset a forgotten password.",
            "password1": "At least 8 characters, and not a common one.",
        }
        for name, field in self.fields.items():
            field.help_text = notes[name]
        self.fields["username"].widget.attrs["maxlength"] = LONGEST


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def clean_login(self) -> str:
        """SQLite ignores the case of ASCII letters only, so the name is looked up by its spelling."""
        typed = tidy(self.cleaned_data["login"])
        user = (
            User.objects.filter(username=typed).first() or User.objects.filter(player__spelling=spelling(typed)).first()
        )
        return user.username if user else typed


class DeletionForm(forms.Form):
    name = forms.CharField(label="Type your name to confirm", widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_name(self) -> str:
        if spelling(self.cleaned_data["name"]) != spelling(self.player.name):
            raise forms.ValidationError(f"Your name is {self.player.name}.")
        return self.player.name


class BlockForm(forms.Form):
    player = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    action = forms.ChoiceField(choices=[("block", "block"), ("unblock", "unblock")])
