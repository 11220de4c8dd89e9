"""Training for the bots' evaluation network: self-play, learning and calibration. tools/tune_bots.py runs it."""
