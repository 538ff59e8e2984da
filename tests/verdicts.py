"""Hypotheses and a person's verdicts, entered straight into a store."""

from contextlib import closing

from hypodb.belief.confidence import Verdict
from hypodb.store.connection import Store
from hypodb.store.experiments import add_experiment, record_verdict
from hypodb.store.hypotheses import add_hypotheses, get_hypothesis
from hypodb.store.records import Claim, Design, Presence

SUPPORTED, REFUTED, UNSETTLED = ["supports"] * 4, ["refutes"] * 3, ["inconclusive"] * 5


def claim(statement="Be brief", domain="methodology"):
    return Claim(statement, domain, False, None)


def add(store, *wording):
    with store.write() as session:
        return add_hypotheses(session, [(claim(*wording), Presence.ADDED, ())])[0]


def give(store, label, *verdicts):
    """Returns the standing after the last verdict."""
    with store.write() as session:
        for verdict in verdicts:
            experiment = add_experiment(session, get_hypothesis(session, label), Design("ablation", "review rounds"))
            record_verdict(session, experiment, Verdict(verdict), "counts")
        return get_hypothesis(session, label).standing


def store_of(repo):
    return closing(Store.open(repo.env.get("HYPODB_URL") or repo.root / ".hypodb/hypodb.sqlite"))


def judge(repo, verdicts):
    """Seed, and enter the verdicts by hypothesis id."""
    repo.run("seed")
    with store_of(repo) as store:
        for label, given in verdicts.items():
            give(store, label, *given)
    return repo
