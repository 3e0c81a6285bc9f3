"""The Captain's console: pages rendered on the server, with plain forms and no outside assets."""

from selfperception.console import pages, session
from selfperception.console.rendering import error_page

ROUTERS = (session.sign_in_router, session.sign_out_router, pages.router)

__all__ = ["ROUTERS", "error_page"]
