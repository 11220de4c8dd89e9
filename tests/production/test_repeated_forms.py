"""Tests that a form acts once when its copies reach different web processes at the same moment."""

import http.client
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from tests.support.page_forms import URLENCODED, forms_in
from tests.support.service import SPLENDOR, Service, eventually, free_port

pytestmark = pytest.mark.slow(seconds=15)


def request(port, method, path, body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, body, {"Content-Type": URLENCODED, **headers})
        response = connection.getresponse()
        return response, response.read().decode()


def answers(port):
    with suppress(OSError):
        return request(port, "GET", "/")


def test_six_copies_of_a_form_in_two_processes_start_one_game(tmp_path):
    with Service(tmp_path) as service, ThreadPoolExecutor(6) as threads:
        port = free_port()
        command = [*SPLENDOR, "serve", "--http", f"127.0.0.1:{port}", "--smtp", f"127.0.0.1:{free_port()}"]
        second = subprocess.Popen(command, env=service.env, start_new_session=True)
        try:
            eventually(lambda: answers(port), "the second process's start")
            for _round in range(10):
                response, html = answers(port)
                cookie = response.headers["Set-Cookie"].partition(";")[0]
                form = next(form for form in forms_in(html, "/") if form.path == "/new/bot/")
                copies = [
                    threads.submit(request, each, "POST", form.path, form.body, Cookie=cookie)
                    for each in (port, service.http) * 3
                ]
                [seat_link] = {copy.result()[0].headers["Location"] for copy in copies}
                assert seat_link.startswith("/play/")
        finally:
            os.killpg(second.pid, signal.SIGKILL)
            second.wait()
        assert len(service.run("export").stdout.splitlines()) == 10
