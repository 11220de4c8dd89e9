"""The page that offers the lesson. The lesson itself is played at an ordinary table."""
