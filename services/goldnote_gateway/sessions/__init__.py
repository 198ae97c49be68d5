"""Signing in and out, by password or through an identity provider."""
