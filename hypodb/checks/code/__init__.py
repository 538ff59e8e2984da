"""Source code: tell code from comments and strings, and find constructs in it."""
