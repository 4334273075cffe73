from django.utils.deprecation import MiddlewareMixin


class SanctionMiddleware(MiddlewareMixin):
    pass
