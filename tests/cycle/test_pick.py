from hypodb.belief.confidence import Verdict
from hypodb.cycle.pick import priority
from hypodb.store.experiments import add_experiment, current_experiments, record_verdict
from hypodb.store.hypotheses import add_hypotheses, get_hypothesis, list_hypotheses
from hypodb.store.records import Claim, Design, Presence


def test_the_order_of_picks(store):
    rules = [
        ("inconclusive lately", "methodology", ["inconclusive"]),
        ("nearly settled", "methodology", ["supports"] * 3),
        ("leaning", "methodology", ["supports"]),
        ("leaning, and tested more", "methodology", ["inconclusive", "supports"]),
        ("untested, of little impact", "performance", []),
        ("untested, of more impact", "security", []),
    ]
    with store.write() as session:
        for statement, domain, verdicts in rules:
            [label] = add_hypotheses(session, [(Claim(statement, domain, False, None), Presence.ADDED, ())])
            for verdict in verdicts:
                experiment = add_experiment(session, get_hypothesis(session, label), Design("ablation", "errors"))
                record_verdict(session, experiment, Verdict(verdict), "counts")
        experiments = current_experiments(session)
        order = sorted(list_hypotheses(session), key=lambda one: priority(one, experiments.get(one.revision_id, ())))
    assert [one.id for one in order] == ["H006", "H005", "H003", "H004", "H002", "H001"]
