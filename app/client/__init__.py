"""HTTP requests and event streams to a Bones server."""
