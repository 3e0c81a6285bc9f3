"""The Captain's routes."""

from selfperception.http.captain import crew, governance, looks, proposals

ROUTERS = (crew.router, looks.router, proposals.router, governance.router)
