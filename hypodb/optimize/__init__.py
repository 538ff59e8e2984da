"""The metric loop: propose, commit, measure, guard, keep or revert, log."""
