"""A real `rulewright serve`, in a process of its own."""

import os
import re
import subprocess
import sys
import threading
from urllib.parse import urlsplit


class Server:
    def __init__(self, folder, outside):
        self.folder = folder
        self.outside = outside
        """Its working folder, home and temporary folder, which must all stay empty."""
        self.url = None
        self.complaints = []
        """Every line that it printed after its address."""
        self._process = None

    def start(self, program="from rulewright.cli.main import main; main()"):
        """On any free port at first, and on the same one again after that."""
        port = urlsplit(self.url).port if self.url else 0
        # NiceGUI behaves differently if it sees that pytest is running.
        environment = {key: one for key, one in os.environ.items() if "PYTEST" not in key}
        environment |= dict.fromkeys(("HOME", "TMPDIR"), str(self.outside))
        arguments = ["serve", str(self.folder), "--no-browser", "--port", str(port)]
        self._process = subprocess.Popen(
            [sys.executable, "-c", program, *arguments],
            cwd=self.outside,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        first = self._process.stdout.readline()
        found = re.search(r"http://[\d.]+:\d+", first)
        assert found, first + self._process.stdout.read()
        self.url = found[0]
        self._reader = threading.Thread(target=self.complaints.extend, args=[self._process.stdout])
        self._reader.start()

    def stop(self):
        self._process.terminate()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()

    def restart(self):
        self.stop()
        self.start()
