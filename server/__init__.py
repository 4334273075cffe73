"""Running it: the processes, health, backups and the operator's commands."""
