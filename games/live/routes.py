from typing import Any

from django.urls import re_path

from games.live.lobby_socket import LobbySocket
from games.live.sockets import Socket
from games.live.table_socket import TableSocket


class _Nowhere(Socket):
    async def opened(self) -> None:
        await self.close()


_sockets: dict[str, Any] = {
    r"^ws/table/(?P<table>\w+)/$": TableSocket.as_asgi(),
    r"^ws/lobby/$": LobbySocket.as_asgi(),
    r"": _Nowhere.as_asgi(),
}
socket_routes: list[Any] = [re_path(pattern, socket) for pattern, socket in _sockets.items()]
