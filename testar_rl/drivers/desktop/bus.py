"""A connection to the accessibility bus."""

import asyncio
import threading
from collections.abc import Coroutine
from typing import Any, NamedTuple, TypeVar

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus

T = TypeVar("T")


class Ref(NamedTuple):
    """An accessible object."""

    owner: str
    path: str


REGISTRY = Ref("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
_DAEMON = Ref("org.freedesktop.DBus", "/org/freedesktop/DBus")
_LAUNCHER = Ref("org.a11y.Bus", "/org/a11y/bus")
_MOST_CALLS = 48
"""dbus-fast drops the connection if its socket's buffer is ever full."""


class Bus:
    """Calls are coroutines, so that many can be under way at once. They run on a thread of their own, as the
    caller's may have an event loop already."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # when one call fails, its siblings are left unheard
        self._under_way = asyncio.Semaphore(_MOST_CALLS)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._bus: MessageBus | None = None

    def run(self, work: Coroutine[Any, Any, T], timeout: float) -> T:
        """Raises TimeoutError."""
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, timeout), self._loop).result()

    async def connect(self, session: str | None) -> str:
        """Finds the accessibility bus through a session bus, and returns its address."""
        self._bus = await MessageBus(session).connect()
        while not (address := await self._call(_LAUNCHER, "org.a11y.Bus", "GetAddress")):
            await asyncio.sleep(0.005)
        self._bus.disconnect()
        self._bus = await MessageBus(address).connect()
        await self.call(REGISTRY, "Accessible.GetChildren")  # starts the registry before an app has to wait for it
        return str(address)

    async def call(self, ref: Ref, method: str, signature: str = "", *body: Any) -> Any:
        """`method` is such as "Accessible.GetState". None if the object is gone or has no such method."""
        interface, _, member = method.partition(".")
        return await self._call(ref, f"org.a11y.atspi.{interface}", member, signature, *body)

    async def get(self, ref: Ref, name: str) -> Any:
        """`name` is such as "Accessible.Name". None if the object is gone or has no such property."""
        interface, _, member = name.partition(".")
        reply = await self._call(
            ref, "org.freedesktop.DBus.Properties", "Get", "ss", f"org.a11y.atspi.{interface}", member
        )
        return reply and reply.value

    async def pid(self, ref: Ref) -> int:
        return await self._call(_DAEMON, _DAEMON.owner, "GetConnectionUnixProcessID", "s", ref.owner) or 0

    async def _call(self, ref: Ref, interface: str, member: str, signature: str = "", *body: Any) -> Any:
        assert self._bus
        if not ref.owner:
            return None
        message = Message(ref.owner, ref.path, interface, member, signature=signature, body=list(body), validate=False)
        async with self._under_way:
            reply = await self._bus.call(message)
        return reply.body[0] if reply and reply.message_type is MessageType.METHOD_RETURN and reply.body else None

    def close(self) -> None:
        self.run(self._disconnect(), 10)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _disconnect(self) -> None:
        if self._bus and self._bus.connected:
            self._bus.disconnect()
            await asyncio.sleep(0)
