"""One module per command, or per family of small ones."""

from hypodb.cli.commands import (
    check,
    ci,
    completion,
    doctor,
    evolve,
    experiment,
    hook,
    hypothesis,
    install,
    journal,
    optimize,
    report,
    seed,
    transfer,
)

COMMANDS = [
    *(experiment.experiment, hypothesis.hypothesis, seed.seed, check.check, evolve.evolve, report.report),
    *(optimize.optimize, hook.hook, ci.ci, install.install, completion.completion, doctor.doctor),
    *(journal.learn, journal.emit, journal.read_start, journal.write_end, journal.learnings, journal.events),
    *(transfer.import_, transfer.export_store),
]
