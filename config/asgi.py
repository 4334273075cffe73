from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

from games.live.routes import socket_routes
from server.pages.admission import Admission
from server.pages.lanes import lane_of

application = ProtocolTypeRouter({"http": Admission(lane_of), "websocket": CookieMiddleware(URLRouter(socket_routes))})
