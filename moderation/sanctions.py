"""Giving a sanction, undoing it, and its one appeal."""

from contextlib import suppress
from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.utils import timezone

from accounts import names
from accounts.models import Bar, Player
from accounts.standing import announce_change
from games.lobby import unfinished_tables
from hearts.refusal import Refusal
from moderation import tables
from moderation.letters import tell
from moderation.models import Appeal, AuditEntry, Sanction
from moderation.staff import conflict_with_player, require_no

Kind, Action = Sanction.Kind, AuditEntry.Action

_BARS: dict[str, Bar.From] = {
    Kind.MUTE: Bar.From.CHAT,
    Kind.RANKED: Bar.From.RANKED,
    Kind.SUSPENSION: Bar.From.SITE,
    Kind.NAME: Bar.From.NAME,
}
_WORDING: dict[str, str] = {
    Kind.WARNING: "A moderator has warned you. The warning stands",
    Kind.MUTE: "A moderator has muted you",
    Kind.RANKED: "A moderator has barred you from ranked play",
    Kind.SUSPENSION: "A moderator has suspended you",
    Kind.NAME: "A moderator has reset your name. You can't change it",
}


@transaction.atomic
def impose(by: Player, player: Player, kind: str, length: timedelta, reason: str) -> Sanction:
    require_no(conflict_with_player(by, player))
    sanction = Sanction(player=player, kind=kind, reason=reason, by=by, until=timezone.now() + length)
    if kind == Kind.NAME:
        sanction.old_name = player.name
        names.give_friendly_name(player)
    if kind in _BARS:
        sanction.bar = Bar.objects.create(player=player, barred_from=_BARS[kind], until=sanction.until, reason=reason)
    sanction.save()
    until = f"until {sanction.until:%d %b %Y, %H:%M} UTC"
    _audit(by, Action.SANCTION, sanction, f"{until}. {reason}")
    if kind == Kind.SUSPENSION:
        # The others would otherwise wait for someone who can't come back.
        for table in unfinished_tables(player).filter(kind__in=tables.SHARED_KINDS):
            tables.remove(by, table.id, player, "You are suspended.")
    tell(player.id, f"{_WORDING[kind]} {until}. {reason}")
    announce_change(player.id)
    return sanction


@transaction.atomic
def undo(by: Player, sanction: Sanction, reason: str) -> None:
    """This also grants an appeal that is waiting, and gives back a name that was reset."""
    player = sanction.player
    require_no(conflict_with_player(by, player))
    if not Sanction.objects.filter(id=sanction.id, undone_at=None).update(undone_at=timezone.now()):
        raise Refusal("stale", "This sanction has already been undone.")
    Bar.objects.filter(sanction=sanction).delete()
    if sanction.old_name and sanction.in_force:
        with suppress(Refusal):  # someone else has it now
            names.claim(player, sanction.old_name)
    Appeal.objects.filter(sanction=sanction, outcome="").update(outcome=Appeal.Outcome.GRANTED, answer=reason)
    _audit(by, Action.UNDO, sanction, f"undone. {reason}")
    tell(player.id, f"A moderator has undone your {sanction.get_kind_display().lower()}. {reason}", messages.SUCCESS)
    announce_change(player.id)


def appeal(sanction: Sanction, text: str) -> None:
    if sanction.undone_at:
        raise Refusal("stale", "This sanction has already been undone.")
    _, first = Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})
    if not first:
        raise Refusal("stale", "A sanction can be appealed only once.")


@transaction.atomic
def refuse_appeal(by: Player, sanction: Sanction, answer: str) -> None:
    require_no(conflict_with_player(by, sanction.player))
    if not Appeal.objects.filter(sanction=sanction, outcome="").update(outcome=Appeal.Outcome.REFUSED, answer=answer):
        raise Refusal("stale", "No appeal is waiting.")
    _audit(by, Action.REFUSE_APPEAL, sanction, f"stands. {answer}")
    tell(sanction.player_id, f"Your appeal was refused. {answer}")


def _audit(by: Player, action: str, sanction: Sanction, note: str) -> None:
    note = f"{sanction.get_kind_display()} {note}"
    AuditEntry.objects.create(actor=by, action=action, subject_id=sanction.player_id, note=note)
