"""What one character's change must bring about for those who come earlier in a round."""

import pytest

import rulewright


@pytest.mark.parametrize(("shared", "whose"), [("yes", ["GM"]), ("no", ["Ada", "Bo"])])
def test_an_effect_that_another_characters_restart_ends_is_logged_at_once(shared, whose):
    game = rulewright.loads(f"""
    name: x
    state: {{singing: flag}}
    effects:
      cheered: {{shared: {shared}, when: any(one.verse.count > 0 for one in party)}}
    triggers:
      verse: {{every: 1 min, while: singing, do: say "La."}}
    """).start()
    game.join("Ada")
    game.join("Bo", {"singing": True})
    game.advance("1 min")
    entries = game.set({"singing": False}, "Bo")
    assert [entry.who for entry in entries if entry.kind == "effect"] == whose
