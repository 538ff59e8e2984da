"""Work to give an agent: from task files, from git history and from templates."""
