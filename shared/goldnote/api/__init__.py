"""The bodies of HTTP requests and answers, shared by the services and the client."""
