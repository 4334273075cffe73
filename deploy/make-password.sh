#!/bin/sh
# Once: a random password, as PostgreSQL's image and its clients each read it.
set -eu
umask 077
cd "$HEARTS_DATA_DIR"
[ -s database-password ] || python -c "import secrets; print(secrets.token_hex(24))" > database-password
echo "*:*:*:hearts:$(cat database-password)" > pgpass
