//! `--passphrase`: who may make rooms and upload card sets.

use std::{
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    str::FromStr,
    time::Duration,
};

use axum::http::HeaderMap;
use parking_lot::Mutex;
use percent_encoding::percent_decode;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::time::Instant;

use super::limits::rate_limit_key;
use crate::{protocol::ErrorCode, throttle::Throttle};

/// Percent-encoded, for requests whose body is a file.
const HEADER: &str = "x-passphrase";
const LONGEST: usize = 200;
const GUESSES_AT_ONCE: u32 = 10;
const GUESS_EVERY: Duration = Duration::from_secs(30);
/// Addresses are hashed to this many allowances, which bounds a guesser who has any number of them.
const ALLOWANCES: usize = 1024;

/// A hash, so that comparing takes the same time whatever the lengths.
#[derive(Clone)]
pub struct Passphrase([u8; 32]);

impl Passphrase {
    fn hash(text: &str) -> Self {
        Self(Sha256::digest(text.trim()).into())
    }
}

impl FromStr for Passphrase {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Counted as the page's field counts.
        match text.trim().encode_utf16().count() {
            1..=LONGEST => Ok(Self::hash(text)),
            _ => Err(format!("a passphrase is 1 to {LONGEST} characters")),
        }
    }
}

pub struct PassphraseCheck {
    passphrase: Option<Passphrase>,
    limits_guesses: bool,
    hasher: RandomState,
    /// When each allowance will be whole again. The other rates cannot be checked without spending
    /// from them, and here only a wrong answer may cost anything.
    whole_at: Mutex<Vec<Instant>>,
    wrong_guesses: Throttle,
}

impl PassphraseCheck {
    pub fn new(passphrase: Option<Passphrase>, limits_guesses: bool) -> Self {
        Self {
            passphrase,
            limits_guesses,
            hasher: RandomState::new(),
            whole_at: Mutex::new(vec![Instant::now(); ALLOWANCES]),
            wrong_guesses: Throttle::default(),
        }
    }

    /// Lets a request through if the server has no passphrase, or if its body or its header has it.
    pub fn check(
        &self,
        address: IpAddr,
        headers: &HeaderMap,
        in_body: Option<&str>,
    ) -> Result<(), ErrorCode> {
        let Some(Passphrase(expected)) = &self.passphrase else { return Ok(()) };
        let in_header =
            headers.get(HEADER).map(|value| percent_decode(value.as_bytes()).decode_utf8_lossy());
        let guess = in_body.or(in_header.as_deref()).filter(|guess| !guess.is_empty());
        let Passphrase(guess) = Passphrase::hash(guess.ok_or(ErrorCode::PassphraseNeeded)?);

        let index = self.hasher.hash_one(rate_limit_key(address)) as usize % ALLOWANCES;
        let (now, whole_at) = (Instant::now(), &mut self.whole_at.lock()[index]);
        // The right one is refused too, or the refusal would tell which it is.
        if self.limits_guesses && *whole_at > now + GUESS_EVERY * (GUESSES_AT_ONCE - 1) {
            return Err(ErrorCode::RateLimited);
        }
        if guess.ct_eq(expected).into() {
            return Ok(());
        }
        *whole_at = now.max(*whole_at) + GUESS_EVERY;
        if let Some(times) = self.wrong_guesses.due() {
            tracing::warn!(times, "refused a wrong passphrase");
        }
        Err(ErrorCode::PassphraseNeeded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn guesses_come_back_one_at_a_time() {
        let passphrase = PassphraseCheck::new("right".parse().ok(), true);
        let guess = |text| passphrase.check([192, 0, 2, 1].into(), &HeaderMap::new(), Some(text));
        for _ in 0..GUESSES_AT_ONCE {
            assert_eq!(guess("wrong"), Err(ErrorCode::PassphraseNeeded));
        }
        assert_eq!(guess("right"), Err(ErrorCode::RateLimited));
        tokio::time::advance(GUESS_EVERY).await;
        assert_eq!([guess("right"), guess("right")], [Ok(()), Ok(())]);
        assert_eq!(guess("wrong"), Err(ErrorCode::PassphraseNeeded));
        assert_eq!(guess("wrong"), Err(ErrorCode::RateLimited));
    }
}
