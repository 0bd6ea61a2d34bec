//! Where a request comes from and where it was sent, proxies taken into account.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
    sync::Once,
};

use axum::http::{HeaderMap, HeaderName, Uri, header, uri::Authority};
use ipnet::IpNet;

use crate::throttle::Throttle;

/// A domain name and a port.
const LONGEST_HOST: usize = 253 + 6;

/// The value of `--public-url`.
#[derive(Clone)]
pub struct PublicUrl {
    origin: Origin,
    /// Empty, or with a slash at its start and none at its end.
    path: String,
}

#[derive(Clone, PartialEq)]
pub struct Origin {
    pub is_secure: bool,
    /// In lower case and without a default port, as browsers write it.
    pub host: String,
}

/// What is known of one request.
#[derive(Clone)]
pub struct Caller {
    pub address: IpAddr,
    /// The origin of our own page, as this caller sees it.
    pub origin: Origin,
}

pub struct Site {
    pub public_url: Option<PublicUrl>,
    trusted_proxies: Vec<IpNet>,
    /// Only one header is read for the address, since a proxy passes on those that it does not set.
    address_header: HeaderName,
    unknown_proxy: Once,
    foreign_origins: Throttle,
    dropped_upgrades: Throttle,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "write it like https://example.com/games/yokohama/";
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let origin = Origin::of(&uri).filter(|_| !text.contains(['?', '#'])).ok_or(EXPECTED)?;
        Ok(Self { origin, path: uri.path().trim_end_matches('/').to_owned() })
    }
}

impl std::fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}

impl Origin {
    fn new(is_secure: bool, host: &str) -> Option<Self> {
        // It goes into the page and its policy, so it must be a host and nothing more.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._:[]".contains(c);
        let is_host = host.len() <= LONGEST_HOST && host.chars().all(is_plain);
        let host = Authority::from_str(host).ok().filter(|_| is_host)?;
        let host = host.as_str().trim_end_matches(if is_secure { ":443" } else { ":80" });
        Some(Self { is_secure, host: host.to_ascii_lowercase() })
    }

    fn of(uri: &Uri) -> Option<Self> {
        let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
        Self::new(scheme == "https", uri.authority()?.as_str())
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}://{}", if self.is_secure { "https" } else { "http" }, self.host)
    }
}

pub fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    (text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from)))
        .ok_or("write an address like 127.0.0.1, or a network like 172.16.0.0/12")
}

impl Site {
    pub fn new(
        public_url: Option<PublicUrl>,
        trusted_proxies: Vec<IpNet>,
        address_header: HeaderName,
    ) -> Self {
        Self {
            public_url,
            trusted_proxies,
            address_header,
            unknown_proxy: Once::new(),
            foreign_origins: Throttle::default(),
            dropped_upgrades: Throttle::default(),
        }
    }

    /// The sub-path: empty, or like `/games/yokohama`.
    pub fn path(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| &url.path)
    }

    pub fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&address))
    }

    pub fn caller(&self, peer: IpAddr, headers: &HeaderMap) -> Caller {
        let is_proxy = self.trusts(peer);
        if !is_proxy && headers.contains_key(&self.address_header) {
            self.unknown_proxy.call_once(|| {
                tracing::warn!(
                    %peer,
                    "ignoring X-Forwarded-For and its like; if this is your proxy, name it with \
                     --trusted-proxy, or all its visitors share one address's limits"
                );
            });
        }
        // Believed from anyone, so that a tunnel needs no flag: a liar only spoils their own answer.
        let is_secure =
            matches!(values(headers, "x-forwarded-proto").next(), Some("https" | "wss"));
        let host = values(headers, "x-forwarded-host").next().filter(|_| is_proxy);
        let host = host.or_else(|| values(headers, "host").next());
        let origin = host.and_then(|host| Origin::new(is_secure, host));
        let origin = origin.unwrap_or(Origin { is_secure, host: "localhost".to_owned() });
        Caller { address: self.address(peer, headers), origin: self.as_published(origin) }
    }

    /// The public URL knows its scheme better than a proxy that says nothing.
    fn as_published(&self, origin: Origin) -> Origin {
        match &self.public_url {
            Some(url) if url.origin.host == origin.host => url.origin.clone(),
            _ => origin,
        }
    }

    /// Each proxy adds the address that it heard from, so the chain is true from its end back to
    /// the first address that is not one of ours.
    fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut chain = values(headers, self.address_header.as_str()).rev().map(|text| {
            text.parse().or_else(|_| text.parse().map(|socket: SocketAddr| socket.ip()))
        });
        let mut address = peer;
        while self.trusts(address)
            && let Some(Ok(earlier)) = chain.next()
        {
            address = earlier.to_canonical();
        }
        address
    }

    /// Where links should point.
    pub fn public_origin<'a>(&'a self, caller: &'a Caller) -> &'a Origin {
        self.public_url.as_ref().map_or(&caller.origin, |url| &url.origin)
    }

    /// Whether a request is from our own page or from no page at all. Browsers send `Origin` with
    /// every POST and every socket.
    pub fn is_own_page(&self, caller: &Caller, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let origin = Uri::try_from(origin.as_bytes()).ok().as_ref().and_then(Origin::of);
        let is_own = origin.as_ref().is_some_and(|origin| {
            // A request that looks plain may have come by way of a proxy's HTTPS, but not the
            // other way round.
            let is_as_secure = origin.is_secure || !caller.origin.is_secure;
            origin == self.public_origin(caller)
                || origin.host == caller.origin.host && is_as_secure
        });
        if !is_own && let Some(times) = self.foreign_origins.due() {
            tracing::warn!(
                origin = origin.map(tracing::field::display),
                expected = %self.public_origin(caller),
                times,
                "refused a request for its Origin; if that is this server's own page, give its \
                 address with --public-url, or have the proxy pass the Host header on"
            );
        }
        is_own
    }

    /// A browser cannot see why its socket failed, so only the log can tell the host.
    pub fn report_dropped_upgrade(&self, peer: IpAddr) {
        if let Some(times) = self.dropped_upgrades.due() {
            tracing::warn!(
                %peer,
                times,
                "a WebSocket arrived as a plain request, so its player cannot connect; a proxy must \
                 speak HTTP/1.1 and pass the Upgrade and Connection headers on"
            );
        }
    }
}

/// Split before it is decoded, so that a visitor's stray byte cannot spoil what a proxy has added.
fn values<'a>(headers: &'a HeaderMap, name: &str) -> impl DoubleEndedIterator<Item = &'a str> {
    let lines = headers.get_all(name).into_iter();
    let values = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    values.map(|value| str::from_utf8(value).unwrap_or_default().trim())
}
