"""Whatever the last release offered is still there. Additions pass; removals and changes fail."""

import json
from pathlib import Path

import pytest
from released import interface
from support.cli import run

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", interface.PARTS, ids=lambda part: part.__name__)
def test_the_released_interface_is_kept(part):
    assert list(interface.broken_promises(RELEASED[part.__name__], dict(part()))) == []


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda board, limit=1, *, seed=None: None, False),
        (lambda board, limit=1, threads=2, *, seed=None, stop=None: None, False),
        (lambda board, limit=1, seed=None: None, False),
        (lambda position, limit=1, *, seed=None: None, True),
        (lambda board, limit=2, *, seed=None: None, True),
        (lambda board, threads=2, limit=1, *, seed=None: None, True),
        (lambda board, *, limit=1, seed=None: None, True),
        (lambda board, limit=1: None, True),
        (lambda board, limit=1, *, seed=None, stop: None, True),
    ],
)
def test_a_change_is_a_break_if_an_old_call_could_notice_it(changed, breaks):
    before = {"f": list(interface.parameters(lambda board, limit=1, *, seed=None: None))}
    after = {"f": list(interface.parameters(changed))}
    assert any(interface.broken_promises(before, after)) == breaks
    assert list(interface.broken_promises(before, {})) == ["f is gone"]


def test_bench_counts_the_nodes_that_it_did():
    assert run("bench", "--json").json["nodes"] == 3281
