"""A real `rulewright serve`, in a process of its own."""

import os
import queue
import re
import subprocess
import sys
import threading
from urllib.parse import urlsplit

PATIENCE_SECONDS = 60
ON_THE_NETWORK = "192.0.2.7"
"""The browser reaches this computer by it, and trusts it no more than any other address."""
# Root may write anywhere, unless it gives that up.
_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if _IS_ROOT else []


class Server:
    def __init__(self, folder, outside):
        self.folder = folder
        self.outside = outside
        """Its working folder, home and temporary folder, which must all stay empty."""
        self.url = None
        self.complaints = []
        """Every line that it printed, but for its address."""
        self.flags = []
        self.heeds_permissions = False
        self._process = None

    def start(self, program="from rulewright.cli.main import main; main()"):
        """On any free port at first, and on the same one again after that."""
        port = urlsplit(self.url).port if self.url else 0
        # NiceGUI behaves differently if it sees that pytest is running.
        environment = {key: one for key, one in os.environ.items() if "PYTEST" not in key}
        environment |= dict.fromkeys(("HOME", "TMPDIR"), str(self.outside))
        arguments = ["serve", str(self.folder), "--no-browser", "--port", str(port), *self.flags]
        self._process = subprocess.Popen(
            [*_AS_A_USER * self.heeds_permissions, sys.executable, "-c", program, *arguments],
            cwd=self.outside,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        addresses = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._listen, args=[addresses], daemon=True)
        self._reader.start()
        try:
            address = addresses.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            address = None
        if address is None:
            self.stop()
            raise RuntimeError(f"The server gave no address:\n{''.join(self.complaints)}")
        self.url = address

    def _listen(self, addresses):
        """Gives the address whenever it comes, and None once the server has ended."""
        with self._process.stdout as lines:
            for line in lines:
                if found := re.match(r"The workbench is at (http://[\d.]+:\d+)", line):
                    addresses.put(found[1])
                # NiceGUI says this of a slow shutdown. It would go on to name any task left over.
                elif not re.fullmatch(r"Could not cancel \d+ tasks within timeout:\s*", line):
                    self.complaints.append(line)
        addresses.put(None)

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.complaints.append("The server had to be killed.\n")
            self._process.kill()
            self._process.wait()
        self._reader.join(PATIENCE_SECONDS)

    def restart(self):
        self.stop()
        self.start()
