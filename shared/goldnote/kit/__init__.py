"""What every service needs, written once. `docs/development.md` shows how to use it."""
