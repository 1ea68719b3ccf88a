"""Whose dice come from where during one command."""

from collections.abc import Sequence

from rulewright.base.names import name_key
from rulewright.model.commands import Command, Faces
from rulewright.model.definitions import GM
from rulewright.model.validation import whose_dice
from rulewright.playing.dice import Asked, Asker, FaceSource, Listed, ListedFor, Stream
from rulewright.playing.party import Party


class CommandDice:
    def __init__(self, party: Party, ask: Asker | None, *, streams: bool) -> None:
        self._party = party
        self._ask = ask
        self._may_roll = streams
        self._streams: dict[str, Stream] = {}
        self._sources: dict[str, FaceSource] = {}
        self._listed: dict[str, Listed] = {}
        self._owners: dict[Listed, str] = {}

    def give(self, command: Command, names: list[str], joining: Sequence[str]) -> None:
        """Sets out the faces that come with a command for these characters."""
        party, keys = self._party, {*map(name_key, joining)}
        if isinstance(command.dice, dict):
            for name, faces in command.dice.items():
                self._list(faces, name if name_key(name) in keys else party.holder(name).name)
        elif command.dice is not None:
            everybody = [*party.names, *joining]
            if len(everybody) < 2:
                self._list(command.dice, *everybody, GM)
            elif len(names) == 1:
                self._list(command.dice, *names)
            else:
                raise whose_dice(command.span)

    def _list(self, faces: Faces, *names: str) -> None:
        listed = Listed(faces)
        self._owners[listed] = names[0]
        self._listed |= dict.fromkeys(map(name_key, names), listed)

    def source(self, name: str) -> FaceSource:
        if name not in self._sources:
            key = name_key(name)
            stream = Stream(self._party.seed, name, self._party.drawn.get(key, 0))
            source: FaceSource = Asked(self._ask, stream) if self._ask else stream
            if key in self._listed:
                source = ListedFor(self._listed[key], stream)
            elif not self._may_roll:
                source = Listed([])
            self._streams[key], self._sources[name] = stream, source
        return self._sources[name]

    def finish(self) -> None:
        for listed, name in self._owners.items():
            listed.finish(name)

    def take_back(self) -> None:
        """No stream has moved after all."""
        self._streams, self._sources = {}, {}

    @property
    def drawn(self) -> dict[str, int]:
        moved = {key: stream.drawn for key, stream in self._streams.items() if stream.drawn}
        return self._party.drawn | moved
