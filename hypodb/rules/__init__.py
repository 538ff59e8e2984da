"""Find, parse, classify and de-duplicate instruction files."""
