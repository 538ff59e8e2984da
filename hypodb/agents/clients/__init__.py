"""One adapter for each client: how it is started, and what its stream means."""
