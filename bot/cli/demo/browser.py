"""Serves the demo as a web page."""

import asyncio
import webbrowser

from bot.cli.demo.server import DemoServer, open_demo_server, ride_practice_tourney


async def serve() -> None:
    async with open_demo_server() as server:
        await _fill_the_channel(server)
        viewers = [server.maud, server.aldric, server.gm]
        async with server.env.preview(server.channel, viewers=viewers, layout="channel") as preview:
            print(f"Play at {preview.url}")
            print("You are Maud, and Aldric has thrown down a challenge. The menu at the top")
            print("switches between them and the GM. The page has no DMs, so press Choose")
            print("technique in the channel. Scroll up for a tourney, a duel and a joust.")
            print("Ctrl+C stops the demo.", flush=True)
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


async def _fill_the_channel(server: DemoServer) -> None:
    """Rides one of each kind of event between practice knights, and leaves a challenge open."""
    await ride_practice_tourney(server)
    pair = {"first": "Dame Ysolde", "second": "Sir Osric of the Ford"}
    for kind in ("duel", "joust"):
        await server.gm.slash(server.channel, "gm bout start", kind=kind, **pair)
    await server.aldric.slash(server.channel, "joust")
