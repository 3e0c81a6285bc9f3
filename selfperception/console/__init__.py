"""The Captain's console: pages rendered on the server, with plain forms and no outside assets."""

from selfperception.console import pages, session
from selfperception.console.rendering import error_page

ROUTERS = (session.door, session.leaving, pages.router)

__all__ = ["ROUTERS", "error_page"]
