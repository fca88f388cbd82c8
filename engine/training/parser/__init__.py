"""Trains the parser: a joint BiLSTM, blended with a linear model."""
