"""An SMTP server that only counts, in a process of its own, so that it costs little."""

import asyncio
import multiprocessing
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Sink:
    def __init__(self, port: int) -> None:
        self.variables: dict[str, Any] = {
            "SCORELINE_SMTP_URL": f"smtp://127.0.0.1:{port}",
            "SCORELINE_MAIL_FROM": "pools@league.example",
            "SCORELINE_PUBLIC_URL": "https://league.example",
        }
        self._counts = multiprocessing.RawArray("q", 2)
        self._seen: set[bytes] = set()

    def received(self) -> int:
        return int(self._counts[0])

    def recipients(self) -> int:
        """How many different ones."""
        return int(self._counts[1])

    async def serve(self, listener: socket.socket) -> None:
        server = await asyncio.start_server(self._converse, sock=listener)
        await server.serve_forever()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(b"220 sink\r\n")
        replies = b""
        while line := await reader.readline():
            verb = line[:4].upper()
            if verb == b"EHLO":
                replies += b"250-sink\r\n250 PIPELINING\r\n"
            elif verb == b"DATA":
                writer.write(replies + b"354 Go on\r\n")
                await reader.readuntil(b"\r\n.\r\n")
                self._counts[:] = [self.received() + 1, len(self._seen)]
                replies = b"250 OK\r\n"
            elif verb == b"QUIT":
                break
            else:
                replies += b"250 OK\r\n"
            if verb == b"RCPT":
                self._seen.add(line)
            # As real servers do, it answers the commands that came together in one write.
            elif verb != b"MAIL":
                writer.write(replies)
                replies = b""
        writer.close()


@contextmanager
def running_sink() -> Iterator[Sink]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        sink = Sink(listener.getsockname()[1])
        forking = multiprocessing.get_context("fork")
        process = forking.Process(target=lambda: asyncio.run(sink.serve(listener)), daemon=True)
        process.start()
        try:
            yield sink
        finally:
            process.kill()
            process.join()
