"""The pinned packages install on every Python that the README names."""

import tomllib
from importlib.metadata import distributions

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.support.host import ROOT


def test_no_pin_needs_a_later_python_than_the_project_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = f"{project['requires-python'].removeprefix('>=')}.0"
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pinned = {canonicalize_name(Requirement(line).name) for line in lines if not line.startswith("#")}
    needs = {
        name: SpecifierSet(each.metadata.get("Requires-Python", ""))
        for each in distributions()
        if (name := canonicalize_name(each.name)) in pinned
    }
    assert "soupsieve" in needs
    assert [name for name, pythons in needs.items() if oldest not in pythons] == []
