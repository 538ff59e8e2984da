"""The number that a user's command prints, for outcome trials and the metric loop alike."""
