"""Where a run's settings can be written down: a plan, a block of `Goal:` lines, or an autoimprove config."""
