"""The local MongoDB and Redis: on loopback, and with passwords."""

import time
from pathlib import Path
from typing import Any

from pymongo import MongoClient
from pymongo.errors import OperationFailure, PyMongoError

from goldnote.errors import GoldnoteError
from goldnote.local.home import Home
from goldnote.local.processes import Process

_AUTHENTICATION_FAILED = 18


def mongo_url(home: Home, port: int) -> str:
    return f"mongodb://goldnote:{home.config()['mongo']}@127.0.0.1:{port}/?directConnection=true"


def redis_url(home: Home, port: int) -> str:
    return f"redis://:{home.config()['redis']}@127.0.0.1:{port}/0"


def mongo_command(home: Home, programs: Path, port: int) -> list[str]:
    return [
        str(programs / "mongod"),
        *("--dbpath", str(home.folder("mongo")), "--bind_ip", "127.0.0.1", "--port", str(port)),
        *("--replSet", "goldnote", "--nounixsocket", "--quiet", "--oplogSize", "1024"),
        *("--keyFile", str(home.write("mongo.key", home.config()["mongo"]))),
        # MongoDB logs slow operations with their content, which may be patient text.
        *("--slowOpSampleRate", "0", "--slowms", str(2**31 - 1)),
        *("--setParameter", "diagnosticDataCollectionEnabled=false"),
        *("--setParameter", "shutdownTimeoutMillisForSignaledShutdown=0"),
    ]


def redis_command(home: Home, programs: Path, port: int) -> list[str]:
    settings = (
        f"bind 127.0.0.1\nport {port}\nrequirepass {home.config()['redis']}\n"
        'save ""\nmaxmemory-policy noeviction\n'
    )
    return [str(programs / "redis-server"), str(home.write("redis.conf", settings))]


def await_mongo(home: Home, port: int, process: Process) -> None:
    """Wait until MongoDB takes writes, setting it up if it is new or has moved to another port."""
    deadline = time.monotonic() + 300
    while process.alive and time.monotonic() < deadline:
        try:
            if _advance(home, port):
                return
        except PyMongoError:
            pass
        time.sleep(0.1)
    raise GoldnoteError(f"MongoDB did not start. {process.log} ends:\n{process.last_lines()}")


def _advance(home: Home, port: int) -> bool:
    members = {"_id": "goldnote", "members": [{"_id": 0, "host": f"127.0.0.1:{port}"}]}
    options: dict[str, Any] = {"directConnection": True, "serverSelectionTimeoutMS": 300}
    anonymous: MongoClient[dict[str, Any]] = MongoClient("127.0.0.1", port, **options)
    owner: MongoClient[dict[str, Any]] = MongoClient(mongo_url(home, port), **options)
    with anonymous, owner:
        writable = anonymous.admin.command("hello")["isWritablePrimary"]
        try:
            owner.admin.command("ping")
        except OperationFailure as error:
            if error.code != _AUTHENTICATION_FAILED:
                raise
            # Until it has a user, MongoDB lets loopback make the replica set and that user.
            if writable:
                password = home.config()["mongo"]
                anonymous.admin.command("createUser", "goldnote", pwd=password, roles=["root"])
            else:
                anonymous.admin.command("replSetInitiate", members)
            return False
        stored = owner.local["system.replset"].find_one() or {}
        if stored["members"][0]["host"] != f"127.0.0.1:{port}":
            stored["members"][0]["host"] = f"127.0.0.1:{port}"
            owner.admin.command("replSetReconfig", stored, force=True)
        return bool(writable)
