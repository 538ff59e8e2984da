"""What runs inside a client's hook. It starts afresh for every tool call, so it imports little, and that late."""
