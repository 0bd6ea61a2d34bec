//! Second copies of a browser's secrets, for when its storage is blocked or gets wiped.

use axum::http::{HeaderMap, HeaderName, header};

use super::site::Caller;

/// The longest that browsers allow: 400 days.
const SECONDS: u32 = 400 * 24 * 60 * 60;

/// It has no `Path`, so it goes back only to the routes beside the one that set it, under whatever
/// sub-path.
pub struct Cookie(&'static str);

pub const SEAT: Cookie = Cookie("yokohama_seat");
pub const PLAYER: Cookie = Cookie("yokohama_player");

impl Cookie {
    pub fn read(&self, headers: &HeaderMap) -> Option<String> {
        // Another application's cookie on the same host need not be ASCII.
        let lines = headers.get_all(header::COOKIE).into_iter();
        let cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let mut pairs = cookies.filter_map(|it| str::from_utf8(it).ok()?.trim().split_once('='));
        pairs.find(|&(name, _)| name == self.0).map(|(_, value)| value.to_owned())
    }

    pub fn set(&self, value: &str, caller: &Caller) -> [(HeaderName, String); 1] {
        self.header(value, SECONDS, caller)
    }

    pub fn remove(&self, caller: &Caller) -> [(HeaderName, String); 1] {
        self.header("", 0, caller)
    }

    fn header(&self, value: &str, seconds: u32, caller: &Caller) -> [(HeaderName, String); 1] {
        let (name, secure) = (self.0, if caller.origin.is_secure { "; Secure" } else { "" });
        let cookie =
            format!("{name}={value}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}");
        [(header::SET_COOKIE, cookie)]
    }
}
