from hypodb.cycle.pick import priority
from hypodb.store.experiments import current_experiments
from hypodb.store.hypotheses import list_hypotheses
from tests.verdicts import add, give


def test_the_order_of_picks(store):
    rules = [
        ("inconclusive lately", "methodology", ["inconclusive"]),
        ("nearly settled", "methodology", ["supports"] * 3),
        ("leaning", "methodology", ["supports"]),
        ("leaning, and tested more", "methodology", ["inconclusive", "supports"]),
        ("untested, of little impact", "performance", []),
        ("untested, of more impact", "security", []),
    ]
    for statement, domain, verdicts in rules:
        give(store, add(store, statement, domain), *verdicts)
    with store.read() as session:
        experiments = current_experiments(session)
        order = sorted(list_hypotheses(session), key=lambda one: priority(one, experiments.get(one.revision_id, ())))
    assert [one.id for one in order] == ["H006", "H005", "H003", "H004", "H002", "H001"]
