"""The parts of `tools.train_reader`, and the labelled replies that it and the tests share."""
