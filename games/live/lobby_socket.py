"""Tells lobby pages when their list of tables is out of date."""

from games.live.sockets import Socket

watchers: set["LobbySocket"] = set()


class LobbySocket(Socket):
    async def opened(self) -> None:
        watchers.add(self)

    def ended(self) -> None:
        watchers.discard(self)

    async def keep_alive(self) -> None:
        # This also makes up for any news that was lost.
        await self.tell_changed()

    async def tell_changed(self) -> None:
        await self.send_text('{"type":"changed"}')
