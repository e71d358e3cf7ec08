"""The first program in a sandbox's empty network: it listens for each allowed destination, and hands the sockets out.

    python berth.py GATEWAY_SOCKET ADDRESSES USER COMMAND...

ADDRESSES is JSON: pairs of an address and a port. It then becomes COMMAND, as USER unless that is `-`. It is the only
program in there with any privilege, so it uses the standard library alone.
"""

import fcntl
import json
import os
import socket
import struct
import sys
import time
from ipaddress import ip_address

_SET_ADDRESS, _SET_NETMASK = 0x8916, 0x891C
_WAIT_S = 60


def _own(address: str, number: int) -> None:
    """Makes an address one of the loopback device's, so that nothing for it needs a route."""
    packed = ip_address(address).packed
    with socket.socket(_family(address), socket.SOCK_DGRAM) as control:
        if len(packed) == 16:
            fcntl.ioctl(control, _SET_ADDRESS, struct.pack("16sIi", packed, 128, socket.if_nametoindex("lo")))
            return
        for request, value in ((_SET_ADDRESS, packed), (_SET_NETMASK, b"\xff" * 4)):
            fcntl.ioctl(control, request, struct.pack("16sH2x4s16x", f"lo:{number}".encode(), socket.AF_INET, value))


def _family(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET


def main(gateway: str, addresses: str, user: str, *command: str) -> None:
    places = json.loads(addresses)
    for number, address in enumerate({address for address, _ in places if not ip_address(address).is_loopback}):
        _own(address, number)
    listeners = [socket.create_server((address, port), family=_family(address)) for address, port in places]
    deadline = time.monotonic() + _WAIT_S
    with socket.socket(socket.AF_UNIX) as line:
        while line.connect_ex(gateway):
            if time.monotonic() > deadline:
                sys.exit("The sandbox's gateway does not answer.")
            time.sleep(0.1)
        socket.send_fds(line, [b"."], [listener.fileno() for listener in listeners])
        line.recv(1)
    if user != "-":
        os.setgroups([])
        os.setgid(int(user))
        os.setuid(int(user))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
