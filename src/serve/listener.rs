//! The socket, and the links that lead to it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use crate::diagnostic::{Diagnostic, Diagnostics, Result};

const USUAL_PORT: u16 = 7420;
/// Ports that are tried in turn, so that a second server also comes back at the address that it had.
const SPARE_PORTS: u16 = 20;
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub struct Listener {
    pub(super) socket: TcpListener,
    pub(super) port: u16,
    /// With `--lan`, every request needs it.
    pub(super) token: Option<String>,
    /// Where this computer reaches it.
    pub(super) own: IpAddr,
    /// Where others do, the likeliest first.
    outward: Vec<IpAddr>,
    pub notes: Diagnostics,
}

impl Listener {
    /// `lan` is one of this computer's addresses, or the unspecified one for all of them.
    pub fn open(port: Option<u16>, lan: Option<IpAddr>) -> Result<Self> {
        let (address, wanted) = (lan.unwrap_or(LOOPBACK), port.unwrap_or(USUAL_PORT));
        let spares = (1..=SPARE_PORTS).filter(|_| port.is_none()).map(|step| wanted + step);
        // Windows can reserve a whole range of them.
        let mut spares = spares.chain(port.is_none().then_some(0));
        let socket = TcpListener::bind((address, wanted))
            .or_else(|error| spares.find_map(|spare| TcpListener::bind((address, spare)).ok()).ok_or(error));
        let bound = socket.and_then(|socket| Ok((socket.local_addr()?.port(), socket)));
        let (port, socket) = bound.map_err(|error| cannot_listen(SocketAddr::new(address, wanted), &error))?;
        let outward = if address.is_unspecified() { for_phones(interfaces()) } else { Vec::from_iter(lan) };
        let mut notes = Diagnostics::default();
        if wanted != 0 && port != wanted {
            let note = Diagnostic::note(format!("port {wanted} is already in use, so this is on port {port}"));
            notes.push(
                note.hint("all works as usual; if that is another Cardwright, you can quit the one you do not need"),
            );
        }
        if lan.is_some() && outward.is_empty() {
            notes.push(Diagnostic::warning("this computer is on no network").hint("join the phone's Wi-Fi, and retry"));
        }
        let own = if address.is_unspecified() { LOOPBACK } else { address };
        Ok(Self { socket, port, token: lan.map(|_| new_token()).transpose()?, own, outward, notes })
    }

    /// To a page, for this computer.
    pub fn link(&self, page: &str) -> String {
        self.link_at(self.own, page)
    }

    /// To the referee's page, for the local network.
    pub fn phone_links(&self) -> Vec<String> {
        self.outward.iter().map(|&address| self.link_at(address, "referee")).collect()
    }

    fn link_at(&self, address: IpAddr, page: &str) -> String {
        let query = self.token.as_ref().map_or(String::new(), |token| format!("?token={token}"));
        format!("http://{}/{page}{query}", SocketAddr::new(address, self.port))
    }
}

fn interfaces() -> impl Iterator<Item = IpAddr> {
    if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip())
}

/// Home routers hand out 192.168.x.x, offices 10.x.x.x, and containers the rest.
fn for_phones(addresses: impl Iterator<Item = IpAddr>) -> Vec<IpAddr> {
    let reachable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    let mut reachable: Vec<_> = reachable.collect();
    reachable.sort_by_key(|address| (!address.is_private(), address.octets()[0] != 192, *address));
    reachable.into_iter().map(IpAddr::V4).collect()
}

fn new_token() -> std::result::Result<String, Diagnostic> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Diagnostic::error(format!("cannot make a secret link: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> Diagnostic {
    match error.kind() {
        ErrorKind::AddrInUse => Diagnostic::error(format!("port {} is already in use", address.port()))
            .hint("stop the program that has it, or choose another with --port; --port 0 takes any that is free"),
        ErrorKind::AddrNotAvailable => Diagnostic::error(format!("{} is not this computer's address", address.ip()))
            .hint("write --lan alone to use every network"),
        _ => Diagnostic::error(format!("cannot listen on {address}: {error}")).hint("try a --port above 1024"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_is_offered_first_and_loopback_never() {
        let parse = |text: &'static str| text.split(' ').map(|address| address.parse::<IpAddr>().unwrap());
        let offered = for_phones(parse("127.0.0.1 172.17.0.1 ::1 100.64.0.9 10.0.0.4 192.168.1.20"));
        assert_eq!(offered, Vec::from_iter(parse("192.168.1.20 10.0.0.4 172.17.0.1 100.64.0.9")));
    }
}
