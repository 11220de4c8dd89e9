"""Ratings of people. They follow from the places in finished games, taken in the order in which those ended."""
