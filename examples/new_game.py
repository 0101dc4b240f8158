"""A game of your own, solved and rated: python new_game.py. With --serve, play it in the browser."""

import sys

import kempelen

COLUMNS, ROWS, RUN = 4, 4, 3
Board = tuple[str, ...]
"""Each column's stones from the bottom up, as a string of b and w."""


def stone(board: Board, column: int, height: int) -> str:
    is_there = 0 <= column < COLUMNS and 0 <= height < len(board[column])
    return board[column][height] if is_there else ""


def winner(board: Board) -> int | None:
    for column, stones in enumerate(board):
        for height, colour in enumerate(stones):
            for across, up in (1, 0), (0, 1), (1, 1), (1, -1):
                line = (stone(board, column + n * across, height + n * up) for n in range(1, RUN))
                if all(other == colour for other in line):
                    return "bw".index(colour)
    return None


class DropThree(kempelen.GameRules[Board, int]):
    """Drop stones into columns, and make three in a row.

    The line may run across, upwards or along a diagonal. A full board is a draw.
    """

    def start(self) -> Board:
        return ("",) * COLUMNS

    def turn(self, state: Board) -> int:
        stones = sum(map(len, state))
        is_over = stones == COLUMNS * ROWS or winner(state) is not None
        return kempelen.TERMINAL if is_over else stones % 2

    def actions(self, state: Board) -> list[int]:
        return [column + 1 for column, stones in enumerate(state) if len(stones) < ROWS]

    def apply(self, state: Board, action: int) -> Board:
        colour = "bw"[sum(map(len, state)) % 2]
        return (*state[: action - 1], state[action - 1] + colour, *state[action:])

    def payoff(self, state: Board, player: int) -> float:
        won = winner(state)
        return 0 if won is None else 1 if won == player else -1

    # The rest is optional: a board to look at, and the cell to click for each action.

    def draw(self, state: Board) -> list[list[str]]:
        heights = reversed(range(ROWS))
        return [[stone(state, column, height) for column in range(COLUMNS)] for height in heights]

    def cells(self, state: Board, action: int) -> list[tuple[int, int]]:
        return [(ROWS - 1 - len(state[action - 1]), action - 1)]


def main() -> tuple[kempelen.Solution, kempelen.Results]:
    return kempelen.solve(DropThree), kempelen.match(DropThree, "club", "random", games=20)


if __name__ == "__main__":
    if "--serve" in sys.argv:
        kempelen.serve(DropThree).wait()
    else:
        print(*main(), sep="\n")
