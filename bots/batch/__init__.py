"""The rules and the network's inputs for many tables at once, on numpy for simulation and on torch for training."""
