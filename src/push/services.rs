//! Where the server may post. An endpoint comes from a stranger, and must not be able to aim the server
//! at anything else.

use url::{Origin, Url};

/// Chrome's and its relatives', Firefox's, Safari's and Edge's. A leading dot stands for any name.
const HOSTS: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    ".push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
];

/// The browser makers' push services, and those that the host has added.
pub struct Services(pub Vec<Origin>);

impl Services {
    pub fn allow(&self, endpoint: &Url) -> bool {
        let is_known = |host: &str| {
            HOSTS
                .iter()
                .any(|&it| if it.starts_with('.') { host.ends_with(it) } else { host == it })
        };
        let is_makers = endpoint.scheme() == "https"
            && endpoint.port().is_none()
            && endpoint.domain().is_some_and(is_known);
        let is_plain =
            endpoint.has_host() && endpoint.username().is_empty() && endpoint.password().is_none();
        is_plain && (is_makers || self.0.contains(&endpoint.origin()))
    }
}

/// A value of `--push-origin`.
pub fn parse_origin(text: &str) -> Result<Origin, &'static str> {
    let is_origin = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    let url = Url::parse(text.trim()).ok().filter(is_origin);
    url.map(|url| url.origin()).ok_or("write it like https://push.example.com, with no path")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(endpoint: &str) -> bool {
        let services = Services(vec![parse_origin("http://127.0.0.1:9000").unwrap()]);
        services.allow(&endpoint.parse().unwrap())
    }

    #[test]
    fn the_makers_services_and_the_hosts_own_are_allowed() {
        for endpoint in [
            "https://fcm.googleapis.com/fcm/send/a",
            "https://FCM.googleapis.com:443/wp/a",
            "https://updates.push.services.mozilla.com/wpush/v2/a",
            "https://web.push.apple.com/a",
            "https://wns2-sg2p.notify.windows.com/w/?token=a",
            "http://127.0.0.1:9000/a",
        ] {
            assert!(allows(endpoint), "{endpoint}");
        }
    }

    #[test]
    fn what_only_looks_like_one_is_not() {
        for endpoint in [
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com.example.com/a",
            "https://fcm.googleapis.com@example.com/a",
            "https://name@fcm.googleapis.com/a",
            "https://example.com\\@fcm.googleapis.com/a",
            "https://example.com/.push.apple.com",
            "https://notpush.apple.com/a",
            "https://storage.googleapis.com/a",
            "http://127.0.0.1:9001/a",
            "https://127.0.0.1:9000/a",
            "blob:http://127.0.0.1:9000/a",
        ] {
            assert!(!allows(endpoint), "{endpoint}");
        }
    }
}
