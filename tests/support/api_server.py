"""A real `rulewright serve --api-only`, in a process of its own, and a plain client for it."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple

from tests.support.schemas import fitting

MAIN = "from rulewright.cli.main import main; main()"


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    data: Any

    def answer(self, schema):
        assert self.status == 200, self.data
        return fitting(self.data, schema)

    @property
    def fault(self):
        assert self.status != 200, "It was not refused."
        return self.status, fitting(self.data, "fault")["diagnostics"][0]["code"]


class Client:
    def __init__(self, port, process):
        self.port = port
        self.process = process
        self.url = f"http://127.0.0.1:{port}"

    def begin(self, route, body=None, headers=None, method=None):
        """Sends the request, and does not wait for the reply."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json", **(headers or {})}
        method = method or ("GET" if body is None else "POST")
        connection.request(method, f"/api/v1/{route}", data, headers)
        return connection

    def __call__(self, *request, **keywords):
        return finish(self.begin(*request, **keywords))


def finish(connection):
    with closing(connection):
        response = connection.getresponse()
        data = response.read()
    is_json = response.headers.get_content_type() == "application/json"
    return Reply(response.status, response.headers, json.loads(data) if is_json else data)


@contextmanager
def serving(folder, *flags, first="pass"):
    """`first` is Python to run before it starts. It must print nothing but its address."""
    arguments = ["serve", str(folder), "--api-only", "--port", "0", *flags]
    command = [sys.executable, "-c", f"{first}\n{MAIN}", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, **pipes) as process, ThreadPoolExecutor(1) as pool:
        try:
            line = process.stdout.readline()
            complaints = pool.submit(process.stdout.read)
            address = re.search(r"http://127\.0\.0\.1:(\d+)/api/v1/", line)
            assert address, line
            yield Client(int(address[1]), process)
        finally:
            process.kill()
    assert complaints.result() == ""
