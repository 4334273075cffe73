from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

from games.live.routes import socket_routes

application = ProtocolTypeRouter(
    {"http": get_asgi_application(), "websocket": CookieMiddleware(URLRouter(socket_routes))}
)
