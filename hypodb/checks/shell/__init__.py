"""Shell commands: parse a command line, see through wrappers, and match what was run."""
