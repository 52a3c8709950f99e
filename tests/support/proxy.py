"""One loopback address in front of a server, as a load balancer or a DNS name is."""

import socket
import socketserver
import threading
from contextlib import suppress


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.destination)) as upstream:
            answers = threading.Thread(target=_copy, args=(upstream, self.request, bytearray()), daemon=True)
            answers.start()
            _copy(self.request, upstream, self.server.sent)
            answers.join()


def _copy(source, sink, copied):
    with suppress(OSError):
        while data := source.recv(65536):
            copied += data
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    """New connections go to the port `destination`. `sent` is all that clients have said."""

    daemon_threads = True

    def __init__(self, destination):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = self.server_address[1]
        self.destination = destination
        self.sent = bytearray()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()
