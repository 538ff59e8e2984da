"""New dependencies in the manifests that are code or XML."""

import pytest

from hypodb.checks.kinds import NoNewDependency
from hypodb.checks.scoring import score
from tests.checks.test_everyday import session
from tests.checks.test_history import change, commit

MAVEN = (
    "<dependency>\n  <groupId>g</groupId>\n  <artifactId>{}</artifactId>\n  <version>{}</version>\n{}</dependency>\n"
)
MANIFESTS = {
    "pom.xml": (MAVEN.format("{}", "{}", ""), MAVEN.format("junit", "1", "  <scope>test</scope>\n")),
    "app/build.gradle.kts": ('implementation("g:{}:{}")\n', 'testImplementation("g:junit:1")\n'),
    "build.gradle": ("api 'g:{}:{}'\n", "testRuntimeOnly 'g:junit:1'\n"),
    "App/App.csproj": (
        '<PackageReference Include="{}" Version="{}" />\n',
        '<PackageReference Include="Lint" Version="1" PrivateAssets="all" />\n',
    ),
    "pubspec.yaml": ("dependencies:\n  {}: ^{}\n", "dev_dependencies:\n  lints: ^1.0.0\n"),
    "mix.exs": ('{{:{}, "~> {}"}},\n', '{:credo, "~> 1.0", only: :dev},\n'),
}


@pytest.mark.parametrize("path", MANIFESTS)
def test_only_a_new_name_is_a_new_dependency(path):
    entry, for_development = MANIFESTS[path]
    old = entry.format("old", "1.0")

    def outcome(text, **fields):
        return score(NoNewDependency(**fields), commit(change(path, old, text))).outcome

    assert outcome(old + entry.format("fresh", "1.0")) == "broken"
    assert outcome(entry.format("old", "2.0")) == "followed"
    assert outcome(old + for_development) == "broken"
    assert outcome(old + for_development, runtime_only=True) == "followed"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("pubspec.yaml", "dependencies:\n  http: any\n", "dependencies:\n  http: ^1.2.0\n"),
        ("build.gradle", "compile 'g:guava:1'\n", "implementation 'g:guava:1'\n"),
        ("build.gradle", "implementation 'g:ok-http:1'\n", "implementation(libs.ok.http)\n"),
        ("mix.exs", "[]\n", '[]\n# {:sample, "~> 0.3.0"},\n'),
        ("pom.xml", "\n", f"<!--\n{MAVEN.format('fresh', 1, '')}-->\n"),
        ("pom.xml", "\n", f"<dependencyManagement>\n{MAVEN.format('fresh', 1, '')}</dependencyManagement>\n"),
        ("pom.xml", "\n", MAVEN.format("sibling", 1, "").replace(">g<", ">${project.groupId}<")),
        ("pom.xml", "\n", "<dependency>\n" * 4000),
        ("A.csproj", '<PackageReference Version="1" Include="B" />\n', '<PackageReference Include="B" />\n'),
    ],
    ids=lambda value: value[:20],
)
def test_another_way_to_write_it_adds_nothing(path, before, after):
    assert score(NoNewDependency(), commit(change(path, before, after))).outcome == "followed"


@pytest.mark.parametrize(
    ("path", "command", "expected"),
    [
        ("pubspec.yaml", "flutter pub add dio", "broken"),
        ("pubspec.yaml", "npm install left-pad", "no-occasion"),
        ("web/package.json", "npm install left-pad", "no-occasion"),
    ],
)
def test_a_command_counts_where_it_can_only_write_the_named_manifest(path, command, expected):
    assert score(NoNewDependency(paths=(path,)), session(command)).outcome == expected
