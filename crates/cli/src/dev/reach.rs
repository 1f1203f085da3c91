//! How others reach `selda dev`, and what they are then kept from.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    process::Command,
};

use anyhow::{Result, ensure};
use clap::Args;
use reqwest::Url;
use selda_relay::Config;

#[derive(Args)]
pub struct Reach {
    /// The address to listen on; 0.0.0.0 is all of this machine's. Any but the default turns the game's faucet off
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into(), value_parser = host)]
    pub host: IpAddr,
    /// Where others open the game, such as a tunnel's https URL. It turns the game's faucet off
    #[arg(long, value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
}

fn host(typed: &str) -> Result<IpAddr, &'static str> {
    match typed.trim().trim_matches(['[', ']']) {
        name if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        address => address.parse().map_err(|_| "give an IP address of this machine; a name goes in --public-url"),
    }
}

/// A URL as browsers write it in `Origin`.
pub fn origin(typed: &str) -> Result<String, &'static str> {
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or("give a URL that starts with http:// or https://")?;
    let origin = url.origin().ascii_serialization();
    (url.as_str() == format!("{origin}/")).then_some(origin).ok_or("the game is served at the root: give only a host")
}

/// The IPv4 addresses, other than loopback, in what `hostname -I` or `ifconfig` prints.
fn addresses_in(listing: &str) -> Vec<IpAddr> {
    let words: Vec<_> = listing.split_whitespace().collect();
    let is_own = |place: usize| !words.contains(&"inet") || words[..place].last() == Some(&"inet");
    let own =
        words.iter().enumerate().filter_map(|(place, word)| word.parse::<Ipv4Addr>().ok().filter(|_| is_own(place)));
    own.filter(|address| !address.is_loopback()).map(IpAddr::from).collect()
}

fn own_addresses() -> Vec<IpAddr> {
    let ask = |(program, arguments): (&str, &[&str])| {
        let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
        Some(addresses_in(&String::from_utf8_lossy(&output.stdout)))
    };
    [("hostname", &["-I"][..]), ("ifconfig", &[])].into_iter().find_map(ask).unwrap_or_default()
}

impl Reach {
    /// Where others reach the game, the one for invite links first. Empty while it is for this machine alone.
    pub fn origins(&self, port: u16) -> Result<Vec<String>> {
        let addresses = match self.host {
            host if host == Ipv4Addr::LOCALHOST => vec![],
            host if host.is_unspecified() => own_addresses(),
            host => vec![host],
        };
        let direct =
            addresses.into_iter().filter_map(|host| origin(&format!("http://{}", SocketAddr::new(host, port))).ok());
        let origins: Vec<_> = self.public_url.iter().cloned().chain(direct).collect();
        ensure!(
            !origins.is_empty() || !self.host.is_unspecified(),
            "cannot tell this machine's address; pass --public-url http://ADDRESS:{port}"
        );
        Ok(origins)
    }

    /// Where to play from this machine.
    pub fn local_url(&self, port: u16) -> String {
        if self.host == Ipv4Addr::LOCALHOST || self.host.is_unspecified() {
            return format!("http://localhost:{port}");
        }
        format!("http://{}", SocketAddr::new(self.host, port))
    }
}

/// Lets others in. A tunnel's visitors come from loopback, so nobody keeps what loopback is trusted with: the faucet, the
/// localnet's own URL, and freedom from the limits per address.
pub fn share(config: &mut Config, origins: &[String]) {
    if !origins.is_empty() {
        config.faucet = None;
        config.origins.splice(..0, origins.iter().cloned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_read_as_browsers_send_it() {
        assert_eq!(origin(" HTTPS://Play.Example:443/ ").as_deref(), Ok("https://play.example"));
        assert_eq!(origin("http://[::1]:7777").as_deref(), Ok("http://[::1]:7777"));
        for typed in [
            "play.example",
            "localhost:7777",
            "ftp://play.example",
            "https://play.example/game",
            "https://a@play.example",
        ] {
            assert!(origin(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn the_machines_addresses_are_read_from_either_listing() {
        let ifconfig =
            "lo0: inet 127.0.0.1 netmask 0xff000000\nen0: inet 192.0.2.7 netmask 255.255.255.0 broadcast 192.0.2.255";
        for listing in [ifconfig, "192.0.2.7 2001:db8::7 \n"] {
            assert_eq!(addresses_in(listing), [IpAddr::from([192, 0, 2, 7])]);
        }
    }
}
