import errno
import socket
from unittest.mock import Mock

import pytest
import wakepy

from ohhell_lab import OhHellError
from ohhell_lab.server import network, running
from ohhell_lab.server.network import FIRST_PORT, Audience, NetworkCard, likeliest_first, listen
from ohhell_lab.server.serving import Server

WIFI = NetworkCard("Wi-Fi", "192.168.1.20", "255.255.255.0", "3C-22-FB-01-02-03")
DECOYS = [
    NetworkCard("utun4", "10.8.0.6"),
    NetworkCard("wg0", "10.9.0.2"),
    NetworkCard("tailscale0", "100.101.3.4"),
    NetworkCard("CloudflareWARP", "172.16.0.2", "255.255.255.255"),
    NetworkCard("Ethernet 3", "10.20.0.7", "255.255.0.0", "00-05-9A-3C-7A-00"),
    NetworkCard("Ethernet 2", "192.168.56.7", "255.255.255.0", "0A-00-27-00-00-0C"),
    NetworkCard("VMware Network Adapter VMnet8", "192.168.80.2"),
    NetworkCard("vEthernet (WSL)", "172.20.16.1"),
    NetworkCard("bridge100", "192.168.64.1"),
]


@pytest.mark.parametrize("decoy", DECOYS, ids=lambda card: card.name)
def test_the_room_s_card_comes_before_a_tunnel_even_if_that_is_the_way_out(decoy):
    assert likeliest_first([decoy, WIFI], decoy.address) == [WIFI.address, decoy.address]


def test_of_two_real_cards_the_way_out_comes_first_and_unreachable_ones_are_left_out():
    cable, loop = NetworkCard("eth0", "10.0.0.9"), NetworkCard("lo", "127.0.0.1")
    unplugged = NetworkCard("eth1", "169.254.3.3")
    found = likeliest_first([loop, unplugged, cable, WIFI], WIFI.address)
    assert found == [WIFI.address, cable.address]


def test_with_no_way_out_a_card_that_is_its_network_s_gateway_comes_last():
    host_only = NetworkCard("Ethernet 4", "192.168.99.1")
    assert likeliest_first([host_only, WIFI], None)[0] == WIFI.address


@pytest.mark.parametrize("typed", ["http://10.0.0.9", "10.0.0.9:8866", "", "a b"])
def test_an_address_is_a_name_or_a_number_alone(typed):
    with pytest.raises(OhHellError, match="name or number alone"):
        Audience(True, None, typed)


def test_the_names_that_a_request_may_use(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Staff-7.school.lan")
    names = Audience(True, None, "Maths.example").host_names
    ours = "localhost", "10.0.0.9", "[::1]", "staff-7", "staff-7.local.", "staff-7.school.lan"
    assert all(map(names.match, [*ours, "maths.example"]))
    foreign = "localhost.example.org", "10.0.0.9.example.org", "staff-7.example", "mathsxexample"
    assert not any(map(names.match, [*foreign, "a.maths.example", ""]))


@pytest.mark.parametrize("first_for_the_room", [False, True])
def test_two_commands_never_share_a_port_where_the_system_would_let_them(
    first_for_the_room, monkeypatch
):
    taken = {}

    class AsOnAMac(socket.socket):
        """It refuses only the very address that is in use. Nothing is really bound."""

        def bind(self, address):
            if address in taken and taken[address].fileno() != -1:
                raise OSError(errno.EADDRINUSE, "in use")
            taken[address], self.address = self, address

        def getsockname(self):
            return self.address

        def listen(self, backlog):
            pass

    monkeypatch.setattr(socket, "socket", AsOnAMac)
    [first], [second] = listen(first_for_the_room, None), listen(not first_for_the_room, None)
    with first, second:
        assert (first.address[1], second.address[1]) == (FIRST_PORT, FIRST_PORT + 1)
        with pytest.raises(OhHellError, match="cannot be used"):
            listen(not first_for_the_room, FIRST_PORT)


@pytest.mark.parametrize(
    ("room", "system", "awake"),
    [(True, "FAKE_SUCCESS", True), (True, "FORCE_FAILURE", False), (False, "FAKE_SUCCESS", False)],
)
def test_the_laptop_is_kept_awake_while_it_serves_a_room_or_else_says_so(
    room, system, awake, monkeypatch, capsys
):
    monkeypatch.setenv(f"WAKEPY_{system}", "1")
    monkeypatch.setattr(network, "listen", lambda *_: [Mock(getsockname=lambda: ("", 1))])
    monkeypatch.setattr(Server, "serve", lambda *_: any(m.active for m in wakepy.global_modes()))
    assert running.serve(Mock(), Audience(room), print, None, {}) == awake
    assert (running.MAY_SLEEP in capsys.readouterr().out) == (room and not awake)
    assert not wakepy.global_modes()
