//! Reading a URL as libpq does, which is what providers write them for.

use std::{env, fs};

use anyhow::{anyhow, ensure};
use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use url::Url;

const SSL_MODE: [&str; 2] = ["sslmode", "ssl-mode"];
const ROOT_CERTIFICATE: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
/// The rest of what sqlx reads.
const KNOWN: [&str; 13] = [
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "ssl-cert",
    "ssl-key",
    "sslcert",
    "sslkey",
    "statement-cache-capacity",
    "user",
];

/// Neither an error nor a warning repeats the text, which may hold a password.
pub fn parse_url(text: &str) -> anyhow::Result<PgConnectOptions> {
    let invalid = |error: &dyn std::error::Error| {
        anyhow!(
            "the PostgreSQL URL is not valid ({error}): write it as \
             postgres://user:password@host:5432/database, with the password percent-encoded"
        )
    };
    let url = Url::parse(text).map_err(|error| invalid(&error))?;
    let options = PgConnectOptions::from_url(&url).map_err(|error| invalid(&error))?;
    warn_of_ignored_parameters(&url);
    // PgBouncer refuses a client that sets the digits, and we store no floats.
    let options = options.extra_float_digits(None).disable_statement_logging();
    let Some(roots) = setting(&url, &ROOT_CERTIFICATE, "PGSSLROOTCERT") else {
        // In place of an empty variable, which sqlx would take for a file's name.
        return Ok(options.ssl_root_cert_from_pem(Vec::new()));
    };
    let mode = setting(&url, &SSL_MODE, "PGSSLMODE").map(|_| options.get_ssl_mode());
    match (&*roots, mode) {
        ("system", None | Some(PgSslMode::VerifyFull)) => {
            // The public authorities are built in. OpenSSL's variable adds to them.
            let more = variable("SSL_CERT_FILE").map(|file| certificates(&file)).transpose()?;
            let options = options.ssl_root_cert_from_pem(more.unwrap_or_default());
            Ok(options.ssl_mode(PgSslMode::VerifyFull))
        }
        ("system", _) => Err(anyhow!(
            "sslrootcert=system needs sslmode=verify-full: \
             anyone can get a certificate from a public authority, for a name of their own"
        )),
        (_, Some(PgSslMode::VerifyCa | PgSslMode::VerifyFull)) => {
            Ok(options.ssl_root_cert_from_pem(certificates(&roots)?))
        }
        (_, Some(PgSslMode::Require)) => {
            Ok(options.ssl_root_cert_from_pem(certificates(&roots)?).ssl_mode(PgSslMode::VerifyCa))
        }
        (_, Some(PgSslMode::Disable)) => Ok(options),
        (_, None | Some(PgSslMode::Allow | PgSslMode::Prefer)) => {
            tracing::warn!("sslrootcert is not used in this sslmode: add sslmode=verify-full");
            Ok(options)
        }
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn setting(url: &Url, names: &[&str], fallback: &str) -> Option<String> {
    let parameter = url.query_pairs().filter(|(name, _)| names.contains(&&**name)).last();
    let value = parameter.map(|(_, value)| value.into_owned()).filter(|value| !value.is_empty());
    value.or_else(|| variable(fallback))
}

/// From a file; or the text itself, which a platform with no files can put in a variable.
fn certificates(source: &str) -> anyhow::Result<Vec<u8>> {
    const MARK: &str = "-----BEGIN";
    if source.contains(MARK) {
        return Ok(source.into());
    }
    let pem = fs::read(source)
        .map_err(|error| anyhow!("cannot read PostgreSQL's root certificate {source}: {error}"))?;
    ensure!(String::from_utf8_lossy(&pem).contains(MARK), "{source} holds no PEM certificate");
    Ok(pem)
}

/// They do not stop the start, since providers put them in the URLs that they hand out.
fn warn_of_ignored_parameters(url: &Url) {
    let is_known = |name: &str| {
        [&KNOWN[..], &SSL_MODE, &ROOT_CERTIFICATE].iter().any(|names| names.contains(&name))
            || name.starts_with("options[")
    };
    for (name, _) in url.query_pairs().filter(|(name, _)| !is_known(name)) {
        // Anything but a word may be the rest of a password with a `?` in it.
        let is_word = name.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
        let parameter = if is_word { &*name } else { "(not shown)" };
        let advice = match parameter {
            "channel_binding" => "; sslmode=verify-full guards against the same attack",
            _ => "",
        };
        tracing::warn!(parameter, "ignoring a parameter of the PostgreSQL URL{advice}");
    }
}
