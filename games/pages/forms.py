"""The forms that open a table."""

from typing import Any

from django import forms

from hearts.levels import LEVELS, Level
from hearts.rules import HAND_COUNTS, OFFERED_TARGETS, PRESETS, TARGETS, Rules, with_options
from hearts.table.policy import POLICIES, TIMINGS
from web.rule_names import HOUSE_RULES, VARIANTS

LEVEL_CHOICES = [(level, level.title()) for level in LEVELS]
# In the order of play after the person.
BOT_SEATS = {"left": "On your left", "across": "Across", "right": "On your right"}


def _number_field(label: str, allowed: range, widget: forms.Widget | None = None) -> forms.IntegerField:
    least, most = allowed[0], allowed[-1]
    return forms.IntegerField(
        label=label,
        required=False,
        min_value=least,
        max_value=most,
        help_text=f"{least} to {most}",
        widget=widget,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), f"Give a whole number from {least} to {most}."
        ),
    )


class RulesForm(forms.Form):
    """A preset, and changes to it. Whatever is left blank stays as the preset has it."""

    variants = VARIANTS
    offered_targets = OFFERED_TARGETS

    preset = forms.ChoiceField(
        label="Rules", choices=[(name, variant.title) for name, variant in VARIANTS.items()], initial="standard"
    )
    target = _number_field("Target score", TARGETS, forms.NumberInput({"list": "targets"}))
    hands = _number_field("Or number of hands", HAND_COUNTS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, rule in HOUSE_RULES.items():
            choices = {"": "As the rules have it"} | rule.values
            self.fields[name] = forms.ChoiceField(label=rule.label, required=False, choices=list(choices.items()))

    def clean(self) -> None:
        if self.cleaned_data.get("target") and self.cleaned_data.get("hands"):
            self.add_error("target", "A match ends at a target score or after a number of hands. Fill in only one.")

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES]

    def rules(self) -> Rules:
        chosen = self.cleaned_data
        options = {name: str(chosen[name]) for name in ("target", "hands", *HOUSE_RULES) if chosen[name]}
        return with_options(PRESETS[chosen["preset"]], options)


class SoloForm(RulesForm):
    level = forms.ChoiceField(label="Bots", choices=LEVEL_CHOICES, widget=forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in BOT_SEATS.items():
            self.fields[name] = forms.ChoiceField(label=label, required=False, choices=[("", "Same"), *LEVEL_CHOICES])

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in BOT_SEATS]

    def levels(self) -> tuple[Level, Level, Level]:
        left, across, right = (self.cleaned_data[name] or self.cleaned_data["level"] for name in BOT_SEATS)
        return left, across, right


class TableForm(RulesForm):
    kind = forms.ChoiceField(
        label="Who can join",
        choices=[("private", "Friends I invite"), ("public", "Anyone")],
        initial="private",
        widget=forms.RadioSelect,
        help_text="Friends get a link and a short code. A table for anyone is listed in the lobby.",
    )
    pace = forms.ChoiceField(
        choices=[*((pace, pace.title()) for pace in TIMINGS), ("untimed", "No clock")],
        initial="normal",
        widget=forms.RadioSelect,
        help_text=f"Time for each card: {', '.join(f'{timing.card} s {pace}' for pace, timing in TIMINGS.items())}.",
    )

    def clean(self) -> None:
        super().clean()
        kind, pace = self.cleaned_data.get("kind"), self.cleaned_data.get("pace")
        if kind and pace and pace not in POLICIES[kind].paces:
            self.add_error("pace", "A table that anyone can join needs a clock.")
