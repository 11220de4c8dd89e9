"""Pages to practise on a finished game: find the better move, the analysis board, and playing on."""
