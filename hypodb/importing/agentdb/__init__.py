"""agent.db and its mirror agent.db.json."""
