import socket
from types import SimpleNamespace

import psutil
import pytest

from app import network

HARDWARE = "3c:22:fb:01:02:03"
VIRTUAL = {
    "vboxnet0": ("192.168.99.1", HARDWARE),
    "Ethernet 2": ("192.168.57.1", "0A-00-27-00-00-0C"),
    "tailscale0": ("100.101.102.103", None),
    "utun4": ("10.8.0.2", None),
    "office": ("10.9.0.2", None),
    "docker0": ("172.17.0.1", HARDWARE),
    "vEthernet (WSL)": ("172.29.0.1", HARDWARE),
    "VMware Network Adapter VMnet8": ("192.168.80.1", HARDWARE),
}


@pytest.mark.parametrize("name", ["en0", "wlp2s0", "Wi-Fi", "vEthernet (External)"])
@pytest.mark.parametrize("address", ["172.20.10.2", "172.17.3.4", "100.70.1.2", "192.168.1.20"])
def test_a_real_interface_comes_first_whatever_its_address(monkeypatch, name, address):
    found = {}
    for interface, (ip, hardware) in {**VIRTUAL, name: (address, HARDWARE)}.items():
        found[interface] = [SimpleNamespace(family=socket.AF_INET, address=ip)]
        if hardware:
            found[interface].append(SimpleNamespace(family=psutil.AF_LINK, address=hardware))
    up = dict.fromkeys(found, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    first, *others = network.reachable("0.0.0.0")
    assert (first, len(others)) == (address, len(VIRTUAL))
