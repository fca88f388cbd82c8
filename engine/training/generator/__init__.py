"""Trains the generator: an SC-LSTM with a context vector."""
