"""A GM at an editor. In each text, `‸` marks the cursor."""

from rulewright import Folder
from rulewright.assist import Workspace, applied

CURSOR = "‸"
HOUSE = "name: mine\nextends: ./moor.yaml\n"
PLAY = "rules: ./moor.yaml\nparty:\n  Ada: {}\n  Bran: {}\nsteps:\n"


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.workspace = Workspace(Folder(folder))

    def type(self, marked, file="mine.yaml"):
        """The file and the offset of the cursor."""
        self.workspace.open(file, marked.replace(CURSOR, ""))
        return file, max(0, marked.find(CURSOR))

    def point(self, file, marked):
        """At the first place in a saved file that reads so."""
        text = (self.folder / file).read_text("utf-8")
        return file, text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)

    def offered(self, marked, file="mine.yaml"):
        return [one.label for one in self.workspace.complete(*self.type(marked, file)).matching()]

    def problems(self, text, file="mine.yaml"):
        return self.workspace.problems(self.type(text, file)[0])

    def save(self, edits):
        for file, text in applied(edits).items():
            (self.folder / file).write_bytes(text.encode())


def underlined(at):
    return at.text[at.start : at.end]


def line_of(at):
    return at.text.split("\n")[at.text.count("\n", 0, at.start)].strip()
