"""Two agents of your own, rated beside two of Kempelen's: python first_agent.py"""

import random

import kempelen


def seeds_ahead(state: kempelen.State, player: int) -> float:
    """An evaluation. The tensor has the player's row and then the other's: six pits, then the store."""
    own, other = state.observation_tensor(player).reshape(2, -1)
    return float(own[6] - other[6])


def grabber(state: kempelen.State, rng: random.Random) -> int:
    """An agent: it takes whatever leaves it furthest ahead, and breaks ties at random."""
    actions, me = state.legal_actions(), state.current_player()
    rng.shuffle(actions)
    return max(actions, key=lambda action: seeds_ahead(state.child(action), me))


def main() -> kempelen.Results:
    """The same evaluation is far stronger with a search behind it."""
    searcher = kempelen.Searcher(seeds_ahead, "alphabeta:depth=4", lead=10, name="searcher")
    return kempelen.match(
        "kalah", grabber, searcher, "random", "novice", games=120, random_opening=2
    )


if __name__ == "__main__":
    print(main())
