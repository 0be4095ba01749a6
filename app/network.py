"""The addresses at which a student's phone can reach this machine."""

import re
import socket
from ipaddress import ip_address, ip_network

import psutil

# The names that Linux, macOS and Windows give to VPNs, containers and virtual machines.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth(?!ernet)|virbr"
    r"|vmenet|vnic|wg|zt)|anyconnect|default switch|hamachi|nordlynx|tailscale|virtualbox|vmnet"
    r"|vpn|warp|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
# Windows may call such an adapter "Ethernet 2", but its hardware address gives its maker:
# VirtualBox, VMware, Hyper-V, Parallels, Docker, TAP-Windows, Cisco and Palo Alto.
_VIRTUAL_HARDWARE = re.compile(r"0a0027|005056c0|00155d|001c4200|0242|00ff|00059a3c|025041")
# The defaults of VirtualBox, Docker and Tailscale. A real network may use them too.
_OFTEN_VIRTUAL = [ip_network(net) for net in ("192.168.56.0/24", "172.17.0.0/16", "100.64.0.0/10")]


def is_local(host: str) -> bool:
    """Whether an address means “this machine” on whichever machine it is typed."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def reachable(listening: str) -> list[str]:
    """The addresses that others can use for a server listening there, likeliest first."""
    if not ip_address(listening).is_unspecified:
        return [] if is_local(listening) else [listening]
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranks = {}
    for name, entries in psutil.net_if_addrs().items():
        hardware = "".join(entry.address for entry in entries if entry.family == psutil.AF_LINK)
        for entry in entries:
            if name in up and entry.family == socket.AF_INET and _is_shared(entry.address):
                ranks[entry.address] = _rank(name, hardware, entry.address)
    return sorted(ranks, key=ranks.__getitem__)


def _is_shared(address: str) -> bool:
    return not (ip_address(address).is_loopback or ip_address(address).is_link_local)


def _rank(interface: str, hardware_address: str, address: str) -> tuple[bool, ...]:
    """The signs that an interface leads to no classroom, strongest first."""
    digits = re.sub("[:-]", "", hardware_address).lower()
    return (
        bool(_VIRTUAL_NAME.search(interface) or _VIRTUAL_HARDWARE.match(digits)),
        not digits.strip("0"),  # a tunnel has no hardware address
        any(ip_address(address) in network for network in _OFTEN_VIRTUAL),
    )


def http_url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
