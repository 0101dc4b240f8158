"""A small network learns tic-tac-toe from self-play in a batch, with NumPy alone: python learner.py

It learns the value of each action by Q-learning (Watkins). The value of a move is the payoff if it
ends the game, and otherwise the negative of the best that the opponent can then do.
"""

import numpy as np
from numpy.typing import NDArray

import kempelen

Floats = NDArray[np.float32]
GAMES, STEPS, HIDDEN, RATE, EXPLORATION = 512, 1500, 96, 0.003, 0.3


class Network:
    """One hidden layer, trained by Adam (Kingma and Ba). A constant input stands in for biases."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        shapes = (inputs + 1, HIDDEN), (HIDDEN, outputs)
        self.weights = [
            rng.normal(0, rows**-0.5, (rows, columns)).astype(np.float32)
            for rows, columns in shapes
        ]
        self.means = [np.zeros_like(it) for it in self.weights]
        self.squares = [np.zeros_like(it) for it in self.weights]

    def layers(self, observations: Floats) -> tuple[Floats, Floats, Floats]:
        """The inputs, the hidden layer, and the value of each action."""
        flat = observations.reshape(len(observations), -1)
        inputs = np.hstack([flat, np.ones_like(flat[:, :1])])
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return inputs, hidden, hidden @ self.weights[1]

    def learn(self, inputs: Floats, hidden: Floats, errors: Floats) -> None:
        slopes = inputs.T @ ((errors @ self.weights[1].T) * (hidden > 0)), hidden.T @ errors
        for weights, mean, square, slope in zip(
            self.weights, self.means, self.squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= RATE * mean / (np.sqrt(square) + 1e-6)

    def __call__(self, state: kempelen.State) -> int:
        """As an agent, it plays the legal action of highest value."""
        values = self.layers(state.observation_tensor()[None])[2][0]
        return max(state.legal_actions(), key=lambda action: values[action])


def train(seed: int = 0) -> Network:
    batch, rng = kempelen.Batch("tictactoe", GAMES, seed=seed), np.random.default_rng(seed)
    network = Network(batch.game.observation_tensor_size(), batch.game.num_distinct_actions(), rng)
    rows = np.arange(GAMES)
    for _ in range(STEPS):
        inputs, hidden, values = network.layers(batch.observations)
        greedy = np.where(batch.masks, values, -np.inf).argmax(axis=1)
        actions = np.where(rng.random(GAMES) < EXPLORATION, batch.sample(), greedy)
        movers = batch.players.copy()
        batch.step(actions)
        replies = np.where(batch.masks, network.layers(batch.observations)[2], -np.inf).max(axis=1)
        targets = np.where(batch.done, batch.rewards[rows, movers], -replies)
        errors = np.zeros_like(values)
        errors[rows, actions] = values[rows, actions] - targets
        network.learn(inputs, hidden, errors)
    return network


def main() -> kempelen.Results:
    return kempelen.match("tictactoe", train(), "random", games=400)


if __name__ == "__main__":
    print(main())
