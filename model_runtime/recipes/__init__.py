"""Each recipe's network: the shared layers, wired as its paper or the default has them."""
