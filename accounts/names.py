"""Players' names."""

import secrets


def friendly_name() -> str:
    return f"{secrets.choice(['Amber', 'Brave', 'Calm', 'Merry'])} {secrets.choice(['Otter', 'Heron', 'Lynx', 'Wren'])}"
