"""Bans in files that hypodb has no reader for: settings, Dockerfiles, and the rarer languages.

Such a check is a pattern for the banned text. It stops at the first comment mark or quote of a line, as what follows
may be prose.
"""

import re
from typing import NamedTuple

from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import SPAN, cut, rx
from hypodb.checks.kinds import AddedLines, Check


class _Files(NamedTuple):
    globs: tuple[str, ...]
    comment: str = "#"
    names: str = r"[\w.@:-]+(?:\(\))?"
    """What can be looked for there without being taken for something else."""
    others: tuple[str, ...] = ()


_WORKFLOW_EVENTS = ("pull_request_target", "workflow_run")
_SWITCH = r"[\w-]{8,}: (?:true|false)"
"""In YAML a lone word may be any tool's key or value."""
_DOCKERFILES = _Files(("Dockerfile", "Dockerfile.*", "*.Dockerfile"), names=r"ADD|MAINTAINER|VOLUME|EXPOSE|ONBUILD")
_SORTS = {
    r"(?:github(?: actions)?|ci|actions) workflows?|github actions": _Files(
        (".github/workflows/",), names="|".join((*_WORKFLOW_EVENTS, _SWITCH))
    ),
    r"(?:kubernetes|k8s) manifests?|helm charts?|ansible(?: tasks| playbooks| roles)?": _Files(
        ("*.yml", "*.yaml"), names=_SWITCH, others=("*compose*", ".github/")
    ),
    r"(?:docker[ -])?compose": _Files(("*compose*.yml", "*compose*.yaml"), names=_SWITCH),
    r"dockerfiles?": _DOCKERFILES,
    r"makefiles?": _Files(("Makefile", "*.mk")),
    r"cmake": _Files(("CMakeLists.txt", "*.cmake")),
    r"r": _Files(("*.R", "*.r")),
    r"powershell": _Files(("*.ps1", "*.psm1")),
    r"julia": _Files(("*.jl",)),
    r"perl": _Files(("*.pl", "*.pm")),
    r"nix": _Files(("*.nix",)),
    r"haskell": _Files(("*.hs",), "--"),
    r"solidity": _Files(("*.sol",), r"//|/\*|^\s*\*"),
    r"zig": _Files(("*.zig",), "//"),
    r"proto(?:buf)?": _Files(("*.proto",), r"//|/\*|^\s*\*"),
}
_SORT = rf"(?:the |our |any |an? )?(?P<sort>{'|'.join(_SORTS)})(?: code| scripts| files?)?"
_NAMES = rf"(?:(?:use|call|set|add|write) )?{SPAN}(?:(?:,| or|, or) {SPAN})*"


def compile_plain_file(clause: Clause) -> list[Check]:
    if not clause.negative:
        return []
    words = cut(r"\b(?:the|keyword|instruction|directive|trigger)\b", clause.words)
    if set(clause.spans) & set(_WORKFLOW_EVENTS):
        words = cut(r" in workflows$", words) + " in github actions"
    found = rx(rf"{_NAMES} in {_SORT}").fullmatch(words)
    found = found or (rx(_NAMES).fullmatch(words) and rx(_SORT).fullmatch(clause.label))
    if not found:
        return []
    files = next(files for sort, files in _SORTS.items() if rx(sort).fullmatch(found["sort"]))
    if not all(rx(files.names).fullmatch(span) for span in clause.spans):
        return []
    before = r"\s*" if files == _DOCKERFILES else rf"(?:(?!{files.comment}|\b(?:name|description):)[^\"'])*(?<![\w.-])"
    pattern = f"^{before}(?:{'|'.join(map(_pattern, clause.spans))})"
    return [
        AddedLines(forbid_pattern=pattern, paths=files.globs, except_paths=files.others + clause.place.except_paths)
    ]


def _pattern(span: str) -> str:
    return re.escape(span.removesuffix(")")).replace(r"\ ", " +") + ("" if span.endswith(")") else r"(?![\w-])")
