//! A client's address behind the operator's own proxies, by which the limits per address go.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use warp::http::HeaderMap;

/// An address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network {
    address: u128,
    free_bits: u32,
}

fn bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give an IP address, or a range such as 10.0.0.0/8";
        let (address, prefix) =
            typed.split_once('/').map_or((typed, None), |(address, prefix)| (address, Some(prefix)));
        let address: IpAddr = address.trim().parse().map_err(|_| FORM)?;
        let width: u32 = if address.is_ipv4() { 32 } else { 128 };
        match prefix.map_or(Ok(width), |prefix| prefix.trim().parse()).map_err(|_| FORM)? {
            0 => Err("trusting every address would let any client choose its own"),
            prefix => Ok(Self { address: bits(address), free_bits: width.checked_sub(prefix).ok_or(FORM)? }),
        }
    }
}

impl Network {
    pub(super) fn contains(self, address: IpAddr) -> bool {
        (bits(address) ^ self.address) >> self.free_bits == 0
    }
}

/// Each proxy appends whom it heard from. So the header is read from its end, and only as far as proxies wrote it.
pub fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[Network]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
    });
    let mut client = peer;
    while proxies.iter().any(|proxy| proxy.contains(client))
        && let Some(Some(hop)) = hops.next()
    {
        client = hop;
    }
    client
}
