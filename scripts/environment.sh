# Sourced by the other scripts. `prepare NAME` makes .venv hold what requirements/NAME.txt locks, and
# `prepare NAME FOLDER PYTHON` does so for another environment.
cd "$(dirname "$0")/.."

find_uv() {
    PATH="$PATH:$PWD/.tools/bin"
    command -v uv >/dev/null && return
    echo "Installing uv into .tools" >&2
    python3 -m venv --clear .tools >/dev/null 2>&1 && .tools/bin/python -m pip install --quiet uv && return
    # Debian's Python lacks venv unless python3-venv is installed.
    rm -rf .tools
    python3 -m pip install --quiet --target .tools uv 2>/dev/null && return
    echo "Could not install uv with pip. Install uv (docs.astral.sh/uv) and run this again." >&2
    exit 1
}

prepare() {
    venv=${2:-.venv}
    if ! cmp -s "requirements/$1.txt" "$venv/$1.installed"; then
        find_uv
        [ -x "$venv/bin/python" ] || uv venv --quiet --clear --python "${3:-${HEARTS_PYTHON:->=3.11}}" "$venv"
        echo "Installing the locked dependencies" >&2
        uv pip install --quiet --compile-bytecode --python "$venv" --require-hashes -r "requirements/$1.txt"
        cp "requirements/$1.txt" "$venv/$1.installed"
    fi
    PATH="$PWD/$venv/bin:$PATH"
}
