"""Blocks: two players are not paired, and the one who blocks does not see the other's chat."""

from accounts.identity import players_by_id
from accounts.models import Block, Player
from accounts.standing import announce_change
from hearts.refusal import Refusal

MOST_BLOCKS = 500


def block(player: Player, other_id: int) -> Player:
    other = _find(other_id)
    if other == player:
        raise Refusal("block", "You can't block yourself.")
    if player.blocks.exclude(blocked=other).count() >= MOST_BLOCKS:
        raise Refusal("block", "You can block up to {most} players. Unblock someone first.", most=MOST_BLOCKS)
    Block.objects.get_or_create(player=player, blocked=other)
    announce_change(player.id)
    return other


def unblock(player: Player, other_id: int) -> Player:
    other = _find(other_id)
    player.blocks.filter(blocked=other).delete()
    announce_change(player.id)
    return other


def _find(player_id: int) -> Player:
    found = players_by_id([player_id]).get(player_id)
    if found is None or found.deleted:
        raise Refusal("block", "There is no such player.")
    return found
