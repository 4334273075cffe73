"""What moderation does when something happens to a player, or to the database."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import F, Q
from django.dispatch import receiver

from accounts.merging import merged
from accounts.models import Player
from accounts.signals import erasing, exporting
from moderation.fair_play import figures
from moderation.models import Case, Letter, Occasion, Quote, Report, Sample, Sanction
from moderation.staff import GROUP, POWERS


def set_up_moderators(using: str, **_: Any) -> None:
    """Every migration leaves the group with exactly its powers."""
    held = Q()
    for app, codename in (power.split(".") for power in POWERS):
        create_permissions(apps.get_app_config(app), verbosity=0, using=using)
        held |= Q(content_type__app_label=app, codename=codename)
    group, _new = Group.objects.using(using).get_or_create(name=GROUP)
    group.permissions.set(Permission.objects.using(using).filter(held))


@receiver(merged)
def hand_over_record(guest_id: int, player_id: int, **_: Any) -> None:
    """Signing in sheds no sanction and no report."""
    if own := Case.objects.filter(subject_id=player_id, outcome="").first():
        Report.objects.filter(case__subject_id=guest_id, case__outcome="").update(case=own)
        Case.objects.filter(subject_id=guest_id, outcome="").delete()
    Case.objects.filter(subject_id=guest_id).update(subject_id=player_id)
    Report.objects.filter(reporter_id=guest_id).update(reporter_id=player_id)
    Occasion.objects.filter(spared_id=guest_id).update(spared_id=player_id)
    # The old name was the guest's, so undoing its reset must not rename the account.
    Sanction.objects.filter(player_id=guest_id).update(player_id=player_id, old_name="")
    met = set(Sample.objects.filter(screening__samples__player_id=guest_id).values_list("player", flat=True))
    for model in (Quote, Letter, Sample):
        model.objects.filter(player_id=guest_id).update(player_id=player_id)
    if met:
        figures.forget(guest_id)
        figures.refresh([player_id], met)


@receiver(exporting)
def export_record(player: Player, **_: Any) -> dict[str, object]:
    """Reports about the player stay out: they would give away who made them."""
    filed = player.reports_filed.values("at", "topic", "text", "table", about=F("name"), outcome=F("case__outcome"))
    sanctions = player.sanctions.values(
        "kind", "reason", "at", "until", "undone_at", "appeal__text", "appeal__outcome", "appeal__answer"
    )
    return {"reports_filed": list(filed), "sanctions": list(sanctions)}


@receiver(erasing)
def erase_record(player: Player, **_: Any) -> None:
    """Reports that the player filed stay, without their words, so that leaving lets no offender off."""
    player.reports_filed.update(text="")
    player.cases.all().delete()
    figures.forget(player.id)
    for model in (Quote, Letter, Sanction, Sample):
        model.objects.filter(player=player).delete()
