import pytest

from hypodb.text import one_line, redact

FAKE = "a1B2c3D4" * 5


@pytest.mark.parametrize(
    "text",
    [
        f"curl -H 'Authorization: Bearer {FAKE}'",
        f"export OPENAI_API_KEY=sk-{FAKE}",
        f"git push https://me:{FAKE}@example.invalid/a.git",
        f'password = "{FAKE}"',
        f"tool --token {FAKE}",
        f"x = ghp_{FAKE}",
        f'{{"apiKey": "{FAKE}"}}',
        f"-----BEGIN RSA PRIVATE KEY-----\n{FAKE}",
    ],
)
def test_secrets_are_redacted(text):
    assert FAKE[:8] not in redact(text)
    assert "[redacted]" in redact(text)


@pytest.mark.parametrize(
    "text",
    [
        "fix: token refresh",
        "token = read_token()",
        "API_KEY=$KEY make",
        "task-runner-configuration-file",
        "c3f7987d" * 5,
    ],
)
def test_ordinary_text_is_not(text):
    assert redact(text) == text


def test_a_terminal_is_given_nothing_to_obey():
    assert one_line("a\x1b[2Jb\n\u202ec\udcff") == "a\ufffd[2Jb \ufffdc\ufffd"
