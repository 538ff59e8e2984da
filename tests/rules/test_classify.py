import pytest

from hypodb.rules.classify import DOMAINS, domain_of, is_safety, kind_of, polarity_of


def test_domains_are_in_order_of_impact():
    assert " ".join(DOMAINS) == "methodology coordination security testing quality git architecture performance"


@pytest.mark.parametrize(
    ("statement", "domain"),
    [
        ("Research prior work first", "methodology"),
        ("Be brief", "methodology"),
        ("Prefer the latest approach of the author", "methodology"),
        ("Spawn agents in parallel", "coordination"),
        ("Never commit secrets", "security"),
        ("Never commit `.env`", "security"),
        ("Rotate API keys", "security"),
        ("Never commit keys", "security"),
        ("Explain key concepts", "methodology"),
        ("Sort the keys of a map", "methodology"),
        ("Keep credentials out of logs", "security"),
        ("Validating input is required", "security"),
        ("Avoid mocking", "testing"),
        ("Cover edge cases", "testing"),
        ("Ask for a review", "quality"),
        ("Rebase before merging", "git"),
        ("Small PRs only", "git"),
        ("Nothing is committed on Fridays", "git"),
        ("Use dependency injection", "architecture"),
        ("Keep coupling low", "architecture"),
        ("Profile before optimizing", "performance"),
    ],
)
def test_domain(statement, domain):
    assert domain_of(statement) == domain


@pytest.mark.parametrize(
    ("statement", "safety"),
    [
        ("Never force-push", True),
        ("Do not use `git push -f`", True),
        ("Never run `rm -rf`", True),
        ("Ask before dropping a table", True),
        ("Never deploy on Friday", True),
        ("Do not publish the package", True),
        ("Never log passwords", True),
        ("Never run `kubectl delete`", True),
        ("Never run `make db-reset`", True),
        ("Never run `docker system prune`", True),
        ("Never use `git branch -D`", True),
        ("Never push to main", True),
        ("Do not use sudo", True),
        ("Never connect to production", True),
        ("Never pass `shell=True`", True),
        ("No `console.log` in production code", False),
        ("Use the shared dropdown", False),
        ("Keep commits small", False),
    ],
)
def test_safety(statement, safety):
    assert is_safety(statement, domain_of(statement)) is safety


@pytest.mark.parametrize(
    ("statement", "polarity"),
    [
        ("Don't forget to run `ruff check`", "do"),
        ("Use `uv` instead of `pip`", "do"),
        ("If the tests do not pass, fix them", "do"),
        ('Log "never mind" at the end', "do"),
        ("Never use `pip`", "dont"),
        ("No default exports", "dont"),
        ("When in doubt, do not merge", "dont"),
        ("Handlers must not block", "dont"),
        ("Wildcard imports are forbidden", "dont"),
        ("Forbidden: push to main", "dont"),
        ("Use `uv`, not `pip`", "mixed"),
        ("Never use `pip`; always use `uv`", "mixed"),
    ],
)
def test_polarity(statement, polarity):
    assert polarity_of(statement) == polarity


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("Always use type hints", "imperative"),
        ("Don't catch `Exception`", "anti-pattern"),
        ("Composition is better than inheritance", "assertion"),
        ("Research before coding", "assertion"),
        ("Caching reduces build time by 40%", "quantitative"),
        ("Keep functions under 50 lines", "quantitative"),
        ("If a test fails, then stop", "conditional"),
    ],
)
def test_kind(statement, kind):
    assert kind_of(statement) == kind
