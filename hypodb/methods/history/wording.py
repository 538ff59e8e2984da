"""Whether a rule about commit messages is worded as such rules usually are.

The compiler finds these checks by key words, and most of its misreadings are of sentences that say much else besides.
No list of those could be whole, so this lists the words that are expected.
"""

import re

_MOST_UNKNOWN = 2
_QUOTED = r"`[^`]*`|\"[^\"]*\"|“[^”]*”|https?://\S+"
_GRAMMAR = """
    the and for with without not nor never don must should shall may can are was has have all any each every one only
    this that these those such your you yourself our its them their from via per under over after before when than
    but also always ever etc please like instead most more less either both what why same other then new
"""
_ORDERS = """
    use follow add include keep write start begin end put make ensure create prefix limit wrap separate sign reference
    mention attribute capitalize capitalise match require enforce see avoid commit carry contain pass run exceed
    describe explain identify leave omit append adhere used using written
"""
_PARTS = """
    message subject title summary description body header footer trailer line first second character char column word
    letter sentence type scope tag name link text prose number ticket issue jira period emoji gitmoji case blank length
    feat feature fix bug docs documentation chore refactor test perf build style revert breaking change code comment
"""
_FORMS = """
    conventional convention format specification spec standard semantic angular imperative mood present tense lowercase
    lower uppercase english short concise brief clear descriptive meaningful focused single optional trailing max
    maximum valid allow common example important critical mandatory rule policy guideline pattern similar plain small
"""
_PEOPLE = """
    author authorship attribution coauthor off signoff dco developer certificate origin agent assistant assist claude
    anthropic copilot llm model tool bot human user generate automate automatically project repo repository git github
    prs pull request branch history recent exist changelog release version commitlint
    commitizen husky hook contribute work
"""


def is_unusual(statement: str) -> bool:
    words = re.findall(r"[a-z]{3,}", re.sub(_QUOTED, " ", statement).lower())
    return len({_stem(word) for word in words} - _USUAL) > _MOST_UNKNOWN


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:tt?ing|t?ed|ing|ies|es|[esy])$", "", word).rstrip("t")


_USUAL = frozenset(_stem(word) for words in (_GRAMMAR, _ORDERS, _PARTS, _FORMS, _PEOPLE) for word in words.split())
