"""The names that guests start with."""

import secrets

_MOODS = """
Amber Bold Brave Breezy Bright Calm Cheery Clever Cosy Dapper Daring Dreamy Eager Fair Gentle Golden Happy
Hardy Jolly Keen Kind Lively Lucky Lunar Mellow Merry Misty Nimble Noble Plucky Polite Quick Quiet Rosy Silver
Snowy Starry Steady Sunny Swift Tidy Velvet Wily Wise Witty Zesty
"""
_ANIMALS = """
Badger Beaver Bison Crane Curlew Dingo Dove Egret Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lark
Lemur Llama Lynx Magpie Marten Mole Moose Moth Newt Orca Osprey Otter Owl Panda Pika Plover Puffin Quail Raven
Robin Seal Stoat Swan Tapir Tiger Walrus Wombat Wren
"""
MOODS, ANIMALS = _MOODS.split(), _ANIMALS.split()


def friendly_name(digits: int) -> str:
    """Such as "Merry Otter", or with two digits "Merry Otter 42"."""
    name = f"{secrets.choice(MOODS)} {secrets.choice(ANIMALS)}"
    return f"{name} {secrets.randbelow(10**digits)}" if digits else name
