"""Starts the launcher by a fork of a process that has loaded the bot, which saves two seconds each time."""

import asyncio
import multiprocessing
import os
import signal

from tests.support.launcher import launch

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


class Forked:
    """A process of its own, with as much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, arguments, folder, environment, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded", __name__])
        self._process = context.Process(target=_run, args=(arguments, folder, environment, log))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110 - several may wait, and a pipe has one reader
            await asyncio.sleep(0.005)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()


def _run(arguments, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    launch(*arguments)
