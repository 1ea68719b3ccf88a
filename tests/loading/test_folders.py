"""A name from somebody else must not make a folder look at another computer."""

import os

import pytest

import rulewright
from rulewright import Folder
from rulewright.edits.files import RulesFile

REMOTE = ["//host/share/x", r"\\host\share\x", r"/\host\share/x", r"\\?\UNC\host\share\x"]
WAYS = {
    "a file": lambda path, name: Folder(path).file(f"{name}.yaml"),
    "a draft": lambda path, name: Folder(path, {f"{name}.yaml": "name: a"}),
    "a base": lambda path, name: rulewright.load(
        Folder(path, {"a.yaml": f"name: a\nextends: {name}.yaml"}).file("a.yaml")
    ),
    "a new house rule": lambda path, name: RulesFile.over(Folder(path), ["foe/core"], name),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", REMOTE)
def test_a_network_path_is_refused_before_it_is_resolved(name, way, tmp_path, monkeypatch):
    def guarded(look):
        def call(path, *others, **options):
            assert "share" not in str(path)
            return look(path, *others, **options)

        return call

    for module, function in ((os.path, "realpath"), (os, "stat"), (os, "lstat")):
        monkeypatch.setattr(module, function, guarded(getattr(module, function)))
    with pytest.raises(rulewright.RulesError, match="leads out of the folder"):
        WAYS[way](tmp_path, name)
