"""The crew service over HTTP: the app, its server, and the client."""
