#!/usr/bin/env python3
"""Plays one run of Snake: heads for the food, unless that leaves too little room."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from math import dist
from typing import Any

from tickproof import Game, State, TickproofError

Cell = tuple[int, int]
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def choose_heading(view: dict[str, Any]) -> str:
    width, height, food = view["width"], view["height"], view["food"]
    body: list[Cell] = [(x, y) for x, y in view["body"]]
    blocked = set(body[:-1])  # The tail moves out of the way.
    plenty = len(body)

    def exits(cell: Cell) -> Iterator[tuple[str, Cell]]:
        for heading, (dx, dy) in STEPS.items():
            x, y = cell[0] + dx, cell[1] + dy
            if 0 <= x < width and 0 <= y < height and (x, y) not in blocked:
                yield heading, (x, y)

    def room(start: Cell) -> int:
        """Counts the cells in reach, up to plenty."""
        seen, queue = {start}, [start]
        for cell in queue:
            if len(seen) >= plenty:
                return plenty
            fresh = [near for _, near in exits(cell) if near not in seen]
            seen.update(fresh)
            queue += fresh
        return len(seen)

    moves = dict(exits(body[0]))
    best, most_room = str(view["dir"]), 0
    for heading in sorted(moves, key=lambda h: dist(moves[h], food)):
        if most_room < plenty and (space := room(moves[heading])) > most_room:
            best, most_room = heading, space
    return best


def play(game: Game) -> State:
    state = game.reset()
    # A snake can circle for ever, so this one gives up after that many moves with no meal.
    patience = 2 * state.view["width"] * state.view["height"]
    hunger = 0
    while not state.over and hunger < patience:
        heading = choose_heading(state.view)
        score = state.scores[0]
        state = game.step(None if heading == state.view["dir"] else heading)
        hunger = 0 if state.scores[0] > score else hunger + 1
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--ticket", metavar="FILE", help="a ticket from `tickproof ticket snake`")
    source.add_argument("--seed", help="any text, for a practice run (default: a random one)")
    parser.add_argument("--out", metavar="FILE", help="where to write the replay")
    parser.add_argument("--binary", metavar="FILE", help="default: $TICKPROOF_BIN, or the PATH's")
    args = parser.parse_args()

    try:
        with Game(
            "snake", seed=args.seed, ticket=args.ticket, out=args.out, binary=args.binary
        ) as game:
            state = play(game)
    except TickproofError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"score {state.scores[0]} after {state.t / 1000:.1f} s")


if __name__ == "__main__":
    main()
