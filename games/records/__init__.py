"""Games as JSON records: reading, replaying, verifying, importing and exporting them."""
