"""The app that joins the HTTP routes and the console, and how uvicorn runs it."""
