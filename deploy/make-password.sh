#!/bin/sh
# Once: a random password, as PostgreSQL's image and its clients each read it.
set -eu
umask 077
cd "$HEARTS_DATA_DIR"
[ -s database-password ] || python -c "import secrets; print(secrets.token_hex(24))" > database-password
echo "*:*:*:hearts:$(cat database-password)" > pgpass

# Every other service waits for this one, so none starts with a key that would cost each guest their games.
if [ -n "${HEARTS_SECRET_KEY:-}" ] && [ -s secret-key ] && [ "$HEARTS_SECRET_KEY" != "$(cat secret-key)" ]; then
    echo "HEARTS_SECRET_KEY is not the key in the data volume. To keep everyone signed in, take it out of .env." >&2
    echo "To change the key, run: docker compose run --rm --entrypoint rm secrets secret-key" >&2
    exit 1
fi
