"""On the addresses' text alone. Nothing is looked up, and nothing is sent."""

from ipaddress import ip_network

import pytest

from surveyor.sandbox.addresses import lines_to, may_connect, names_in

NOT_PUBLIC = """
10.1.2.3 172.16.0.1 172.31.255.254 192.168.1.1 169.254.169.254 127.0.0.1 0.0.0.0 100.64.0.1 100.100.100.200 192.0.0.192
168.63.129.16 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1 ::ffff:10.0.0.1
::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 64:ff9b:1::1 2002:a00:1:: ::10.0.0.1 2001::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_a_name_may_not_lead_into_a_range_that_is_not_named(address):
    assert not may_connect("app.example.com", address, [ip_network("10.9.0.0/16")])


@pytest.mark.parametrize(
    ("host", "address", "ranges", "allowed"),
    [
        ("app.example.com", "93.184.216.34", [], True),
        ("app.example.com", "172.32.0.1", [], True),
        ("app.example.com", "2606:2800:220:1::1", [], True),
        ("app.example.com", "10.9.0.4", ["10.9.0.0/16"], True),
        ("app.example.com", "::ffff:10.9.0.4", ["10.9.0.0/16"], True),
        ("app.example.com", "169.254.1.1", ["169.254.1.1/32"], True),
        ("10.1.2.3", "10.1.2.3", [], True),
        ("10.1.2.3", "10.1.2.4", ["10.0.0.0/8"], False),
        ("localhost", "::1", [], True),
        ("app.localhost", "10.1.2.3", [], False),
        ("2130706433", "127.0.0.1", [], False),
    ],
)
def test_what_is_public_or_named_is_allowed(host, address, ranges, allowed):
    assert may_connect(host, address, map(ip_network, ranges)) is allowed


def test_each_destination_has_a_place_of_its_own_inside():
    origins = [
        "https://a.example.com",
        "https://b.example.com",
        "http://a.example.com",
        "http://127.0.0.1:8000",
        "http://localhost:8000/api",
    ]
    assert [(line.inside, line.port) for line in lines_to(origins)] == [
        ("127.77.0.1", 443),
        ("127.77.0.2", 443),
        ("127.77.0.1", 80),
        ("127.0.0.1", 8000),
    ]
    assert names_in(origins) == {"a.example.com": "127.77.0.1", "b.example.com": "127.77.0.2", "localhost": "127.0.0.1"}
