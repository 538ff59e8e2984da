"""What every trial of one invocation shares: the tasks, the arms and the packed trees."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.methods.method import Watcher
from hypodb.methods.tasks import mined
from hypodb.methods.tasks.files import read_task_files
from hypodb.methods.tasks.task import Task
from hypodb.methods.tasks.templates import from_templates
from hypodb.methods.trials.arms import Arms
from hypodb.methods.trials.runner import RunSpec
from hypodb.methods.trials.settings import Settings
from hypodb.methods.trials.spool import Spool
from hypodb.methods.trials.strays import owned_folder, sweep
from hypodb.rules.catalog import Catalog
from hypodb.store.connection import Store
from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.records import Hypothesis
from hypodb.workspace.checkout import Base, File, make_base, scratch_folder, scratch_root
from hypodb.workspace.project import Project


class Bench:
    def __init__(self, project: Project, store: Store, watcher: Watcher, settings: Settings) -> None:
        head = project.head()
        if project.repository is None or head is None:
            raise HypodbError(
                "Trials start from a commit, and there is none here", "Run hypodb in a git repository with a commit."
            )
        self.project, self.store, self.watcher, self.settings = project, store, watcher, settings
        self._repository, self._head = project.repository, head
        self.spool = Spool(project.repository, store.name)
        self._clean_up = ExitStack()
        self._bases: dict[tuple[str, str | None], Base] = {}
        self._catalog = Catalog()
        self._arms: tuple[object, Arms] | None = None

    def close(self) -> None:
        self._clean_up.close()
        # A process that died as it cleaned up has left no work to do, so this one may never have made a folder.
        with suppress(HypodbError):
            sweep(scratch_root(self.project.root))

    def look_at(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def arms(self) -> Arms:
        """Made again only when a file or a hypothesis has changed."""
        hypotheses = self._hypotheses()
        state = self._catalog, [(one.revision_id, one.presence, one.sources) for one in hypotheses]
        if self._arms is None or self._arms[0] != state:
            self._arms = state, Arms(self.project.root, self._catalog, self.settings.agent, hypotheses)
        return self._arms[1]

    @cached_property
    def scratch(self) -> Path:
        return self._clean_up.enter_context(owned_folder(scratch_root(self.project.root)))

    @cached_property
    def written_tasks(self) -> list[Task]:
        return read_task_files(self.project, self._head, {one.id for one in self._hypotheses()})

    @property
    def makes_tasks(self) -> bool:
        return self.settings.mine_tasks or not self.written_tasks

    @cached_property
    def candidates(self) -> list[Task]:
        return mined.candidates(self.project, self._repository, self._head) if self.makes_tasks else []

    @cached_property
    def mined_tasks(self) -> list[Task]:
        pairs = self.settings.max_runs // 2
        return mined.usable(self.project, self.store, self.scratch, self.candidates, pairs, self.watcher)

    def template_tasks(self, hypotheses: Sequence[Hypothesis]) -> list[Task]:
        return (
            from_templates(hypotheses, self._paths, self._head, self.project.config.setup) if self.makes_tasks else []
        )

    def spec(self, task: Task, arms: Arms, files: Mapping[str, File]) -> RunSpec:
        key = task.commit, task.solution
        if key not in self._bases:
            folder = self._clean_up.enter_context(scratch_folder(self.scratch))
            overlay = (task.solution, task.tests) if task.solution else None
            self._bases[key] = make_base(self._repository, folder, task.commit, arms.omits, overlay)
        timeout = self.project.config.run_timeout
        return RunSpec(self.settings.agent, task, self.scratch, self._bases[key], files, self._branch, timeout)

    def _hypotheses(self) -> list[Hypothesis]:
        with self.store.read() as session:
            return list_hypotheses(session)

    @cached_property
    def _paths(self) -> list[str]:
        omits = self.arms().omits
        return [
            path
            for path in self._repository.paths("ls-tree", "-r", "-z", "--name-only", self._head)
            if path.isprintable() and not omits(path)
        ]

    @cached_property
    def _branch(self) -> str:
        """The trunk's own name, since rules speak of it."""
        has_main, has_master = (self._repository.resolve(f"refs/heads/{name}") for name in ("main", "master"))
        return "master" if has_master and not has_main else "main"
