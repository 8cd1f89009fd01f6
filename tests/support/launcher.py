"""`python -m tests.support.launcher PORT MODULE ARGS` runs a module with discord.py pointed at loopback."""

import runpy
import sys

import discord
import yarl


def launch(port, module, *arguments):
    sys.argv[1:] = arguments
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/socket")
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    launch(*sys.argv[1:])
