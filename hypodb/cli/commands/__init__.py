"""One module per command. Each imports the layers below only when it runs, so that `--help` is quick."""
