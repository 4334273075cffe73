"""Who is staff, and what nobody may do though they are."""

from typing import Literal, TypeAlias

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from accounts.standing import announce_change
from games.lobby import unfinished_tables
from games.models import Sitting
from hearts.refusal import Refusal
from moderation.models import AuditEntry

Role: TypeAlias = Literal["player", "moderator", "admin"]

GROUP = "Moderators"
MODERATE = "moderation.moderate"
POWERS = (MODERATE, "games.watch_any_table")


def role_of(player: Player) -> Role:
    if player.user is None or not player.user.is_staff:
        return "player"
    return "admin" if player.user.is_superuser else "moderator"


def within_reach(by: Player, field: str) -> Q:
    """A condition on rows whose `field` is a player: those whose reports and appeals are for `by` to settle."""
    others = ~Q(**{field: by})
    return others if role_of(by) == "admin" else others & ~Q(**{f"{field}__user__is_staff": True})


def conflict_with_player(by: Player, player: Player) -> str:
    """Why `by` may not act on this player; empty if they may."""
    if player == by:
        return "Nobody acts on themselves. Ask another moderator."
    if player.deleted:
        return "This player has deleted their account."
    if role_of(player) != "player" and role_of(by) != "admin":
        return "Only an admin acts on staff."
    if unfinished_tables(player).filter(id__in=Sitting.objects.filter(player=by, live=True).values("table")).exists():
        return "You are in a match with this player. Ask another moderator, or wait until it is over."
    return ""


def conflict_with_table(by: Player, table: str) -> str:
    """A seat that was given up counts too, or one could leave a lost match and void it."""
    if Sitting.objects.filter(table_id=table, player=by).exists():
        return "You have a seat at this table, or had one. Ask another moderator."
    return ""


def require_no(conflict: str) -> None:
    if conflict:
        raise Refusal("forbidden", conflict)


@transaction.atomic
def appoint(by: Player | None, player: Player, role: Role) -> None:
    """`by` is None on the command line."""
    if by is not None:
        require_no("" if role_of(by) == "admin" else "Only an admin appoints staff.")
        require_no(conflict_with_player(by, player))
    user = player.user
    if user is None:
        raise Refusal("guest", "A guest can't be staff. They need an account first.")
    user.is_staff, user.is_superuser = role != "player", role == "admin"
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.set(Group.objects.filter(name=GROUP) if role == "moderator" else [])
    AuditEntry.objects.create(actor=by, action=AuditEntry.Action.ROLE, subject=player, note=f"Now: {role}")
    announce_change(player.id)
