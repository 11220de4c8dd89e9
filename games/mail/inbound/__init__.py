"""Each way by which mail can arrive. All of them end in `inbox.accept`."""
