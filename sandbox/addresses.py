"""Where a sandbox's connections may lead."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

Network = IPv4Network | IPv6Network
_WRAPPING_IPV4 = [ip_network(name) for name in ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96")]
_NOT_PUBLIC = [
    ip_network(name)
    for name in ("192.0.0.0/24", "168.63.129.16/32", "::/96", "64:ff9b:1::/48", "2001::/32", "fec0::/10")
]
"""Beyond those that every release of Python knows. The second is a cloud's own host, at a public-looking address."""


class Line(NamedTuple):
    """One allowed destination."""

    host: str
    port: int
    inside: str
    """The address at which the sandbox finds it."""


def lines_to(origins: Iterable[str]) -> list[Line]:
    inside: dict[str, str] = {}
    lines: dict[tuple[str, int], Line] = {}
    for parts in map(urlsplit, origins):
        host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
        usual = "127.0.0.1" if _is_this_machine(host) else f"127.77.0.{len(inside) + 1}"
        address = inside.setdefault(host, str(_literal(host) or usual))
        lines.setdefault((address, port), Line(host, port, address))
    return list(lines.values())


def names_in(origins: Iterable[str]) -> dict[str, str]:
    """What its hosts file must say. It has no other way to look a name up."""
    origins = list(origins)
    known = {line.host: line.inside for line in lines_to(origins)}
    hosts = (urlsplit(origin).hostname or "" for origin in origins)
    return {host: known.get(host, "127.0.0.1") for host in hosts if not _literal(host)}


def may_connect(host: str, address: str, ranges: Iterable[Network]) -> bool:
    """Whether an allowed host may be reached at an address that it resolves to.

    To write an address in the allow-list is to name it. A name may lead only to a public address or into a named range,
    since whoever answers for the name can point it anywhere.
    """
    found = _unwrapped(ip_address(address.partition("%")[0]))
    if (named := _literal(host)) is not None:
        return found == _unwrapped(named)
    if _is_this_machine(host):
        return found.is_loopback
    is_public = found.is_global and not found.is_multicast and not any(found in one for one in _NOT_PUBLIC)
    return is_public or any(found in one for one in ranges)


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(host)
    return None


def _is_this_machine(host: str) -> bool:
    return host == "localhost" or host.endswith(".localhost")


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv4Address):
        return address
    return (
        IPv4Address(address.packed[-4:])
        if any(address in one for one in _WRAPPING_IPV4)
        else address.sixtofour or address
    )
