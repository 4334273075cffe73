import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

from games.live.routes import socket_routes
from web.handler import OneThreadHandler

django.setup(set_prefix=False)
application = ProtocolTypeRouter({"http": OneThreadHandler(), "websocket": CookieMiddleware(URLRouter(socket_routes))})
