"""Train the bot's networks, or set one player against another."""

import argparse
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event

import msgspec
import torch

from hearts.refusal import Refusal
from hearts.rules import parse_rules
from training.device import DEVICE, PRECISION
from training.duel import SEATINGS, Duel
from training.networks import MASTER, load_player
from training.recipe import RECIPES, Recipe
from training.run import Run
from words.saying import in_english

PLAYER_HELP = f"'{MASTER}' or a player's .npz file"


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if options.threads:
        torch.set_num_threads(options.threads)
    try:
        options.command(options)
    except Refusal as refusal:
        sys.exit(in_english(refusal.message))
    except OSError as error:
        sys.exit(str(error))


def _train(options: argparse.Namespace) -> None:
    recipe = Recipe.read(options.recipe)
    changes = {
        name: value for name in ("start", "rival", "rules", "seed") if (value := vars(options)[name]) is not None
    }
    recipe = msgspec.structs.replace(recipe.stretched(options.hands or recipe.hands), **changes)
    run = Run(recipe, options.folder)
    stop = Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: stop.set())
    print(f"{recipe.hands:,} hands on {DEVICE} in {str(PRECISION).removeprefix('torch.')}", flush=True)
    if run.reports:
        print(f"Resuming after {run.reports[-1]} against {run.opponent}", flush=True)
    run.train(stop.is_set)
    if not run.finished:
        sys.exit("Stopped and saved. The same command resumes.")
    print(f"The player is {run.player_file}, and its learning curves are {run.folder / 'curves.png'}")


def _duel(options: argparse.Namespace) -> None:
    players = load_player(options.first), load_player(options.second)
    duel = Duel(*players, parse_rules(options.rules), options.seating, options.seed)
    if options.matches:
        result = f"{duel.matches(options.deals)} percentage points of matches won a seat"
    else:
        result = f"{duel.hands(options.deals)} points a hand"
    print(f"{options.first} against {options.second}: {result} ({options.deals:,} deals, {options.seating})")


def _whole_number(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not least <= (number := int(text.replace(",", ""))) < 2**32:
            raise argparse.ArgumentTypeError(f"must be from {least} to {2**32 - 1:,}")
        return number

    return whole_number


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = root.add_subparsers(required=True)

    train = commands.add_parser("train", help="carry out a recipe, or resume it")
    train.set_defaults(command=_train)
    train.add_argument("recipe", help=f"{', '.join(RECIPES)} or a TOML file")
    train.add_argument("folder", type=Path, help="for the networks, the checkpoint and the learning curves")
    train.add_argument("--hands", type=_whole_number(1), help="fit the recipe's schedule to this many hands")
    train.add_argument("--start", help=f"train on from {PLAYER_HELP}")
    train.add_argument("--rival", help=f"train against three frozen copies of {PLAYER_HELP}")
    train.add_argument("--rules", help="train on these rules alone, such as 'omnibus, target=100'")
    train.add_argument("--seed", type=_whole_number(0))

    duel = commands.add_parser("duel", help="measure the first player's lead over the second, with its 95%% interval")
    duel.set_defaults(command=_duel)
    duel.add_argument("first", help=PLAYER_HELP)
    duel.add_argument("second", help=PLAYER_HELP)
    duel.add_argument("--deals", type=_whole_number(2), default=10_000, help="each is played in every seating")
    duel.add_argument("--seating", choices=SEATINGS, default="2v2")
    duel.add_argument("--matches", action="store_true", help="play each deal on to a whole match")
    duel.add_argument("--rules", default="standard")
    # Not a recipe's default seed, so that these are not the deals of its learning curve.
    duel.add_argument("--seed", type=_whole_number(0), default=1)

    for command in train, duel:
        command.add_argument("--threads", type=_whole_number(1), help="CPU threads (default: one a core)")
    return root


if __name__ == "__main__":
    main()
