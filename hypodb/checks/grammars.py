"""Load a tree-sitter grammar quickly."""

from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType


def compiled_half(name: str) -> ModuleType:
    """The package's other half loads queries that are never used here, which costs a hook 10 ms."""
    package = PathFinder.find_spec(name)
    spec = package and PathFinder.find_spec(f"{name}._binding", package.submodule_search_locations)
    if spec and spec.loader and (module := spec.loader.create_module(spec)):
        spec.loader.exec_module(module)
        return module
    return import_module(name)
