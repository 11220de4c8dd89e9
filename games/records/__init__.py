"""Games as JSON records: reading files of them, and storing and writing them."""
