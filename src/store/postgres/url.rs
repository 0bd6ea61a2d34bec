//! Reading a URL as libpq does, which is what providers write them for.

use std::{
    env,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, bail, ensure};
use percent_encoding::percent_decode_str;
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

/// How every refusal ends.
pub const FORM: &str = "write it as postgres://user:password@host:5432/database, \
                        with the password percent-encoded";
const SEVERAL_HOSTS: &str = "a PostgreSQL URL with several hosts is not supported: give the \
                             primary alone, or one address that follows it, such as your \
                             provider's or a balancer's";
const NOT_SHOWN: &str =
    "postgres://… (not shown: its name has an @, as when a password is not percent-encoded)";

/// Neither an error nor a warning repeats the text, which may hold a password.
pub fn parse_url(text: &str) -> anyhow::Result<PgConnectOptions> {
    let url = for_sqlx(text)?;
    // Its own error would quote the value, and with it whatever a wrong separator has joined to that.
    let is_mode = |value: &str| value.parse::<PgSslMode>().is_ok();
    ensure!(
        url.query_pairs().all(|(name, value)| !SSL_MODE.contains(&&*name) || is_mode(&value)),
        invalid("sslmode is disable, allow, prefer, require, verify-ca or verify-full")
    );
    let options = PgConnectOptions::from_url(&url).map_err(invalid)?;
    // From PGHOST.
    ensure!(!options.get_host().contains(','), SEVERAL_HOSTS);
    warn_of_ignored_parameters(&url);
    // PgBouncer refuses a client that sets the digits, and we store no floats.
    let options = options.extra_float_digits(None).disable_statement_logging();
    if socket(&options).is_some() {
        // PostgreSQL has no TLS on a socket, and libpq asks for none.
        return Ok(options.ssl_mode(PgSslMode::Disable));
    }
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

/// Where it is, with no user or password.
pub fn describe(options: &PgConnectOptions) -> String {
    let name = options.get_database().unwrap_or(options.get_username());
    let port = options.get_port();
    match socket(options) {
        // A raw `/` in a password has its parts taken for the host and the name.
        _ if name.contains('@') && options.get_database().is_some() => NOT_SHOWN.to_owned(),
        Some(folder) => format!("postgres:///{name}?host={}&port={port}", folder.display()),
        None => format!("postgres://{}:{port}/{name}", options.get_host()),
    }
}

/// Whether this names a PostgreSQL in a way that is not read here, and so is no name for a file:
/// `host=… dbname=…`, JDBC's URL, a `psql` command, a URL that has lost its beginning.
pub fn is_other_notation(text: &str) -> bool {
    const KEYWORDS: [&str; 6] = ["host", "dbname", "user", "password", "pgpassword", "service"];
    let text = text.to_ascii_lowercase();
    let mut words = text.split([' ', ';', '\'', '"']);
    let has_keyword = words.any(|it| it.split_once('=').is_some_and(|it| KEYWORDS.contains(&it.0)));
    let start = text.split(['/', '\\']).next().unwrap_or_default();
    let has_login = start.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    has_keyword || has_login || start.contains("postgres") && start.ends_with(':')
}

fn invalid(cause: impl Display) -> anyhow::Error {
    anyhow!("the PostgreSQL URL is not valid ({cause}): {FORM}")
}

/// Rewrites the forms that libpq takes and sqlx does not, or says that they are not supported.
fn for_sqlx(text: &str) -> anyhow::Result<Url> {
    let (_, rest) = text.split_once("://").unwrap_or_default();
    let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    // Either would have a password taken for a host or a database, which messages name.
    let (path, after) = tail.split_once(['?', '#']).unwrap_or((tail, ""));
    let mut names = after.split('&').filter_map(|pair| pair.split('=').next());
    ensure!(!names.any(|name| name.contains('@')), invalid("an @ comes after a ? or #"));
    let has_password = path.to_ascii_lowercase().contains("password=");
    ensure!(!has_password, invalid("parameters must follow a ?"));

    let (login, address) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    ensure!(!address.contains(','), SEVERAL_HOSTS);
    // The usual way to name a socket leaves the host out, and then a URL can have no user or port.
    let has_host = !address.is_empty() && !address.starts_with(':');
    let filler = if has_host { "" } else { "none" };
    let given =
        Url::parse(&format!("postgres://{login}{filler}{address}{tail}")).map_err(invalid)?;
    let mut url = match has_host {
        true => given.clone(),
        false => Url::parse(&format!("postgres://{}", given.path())).map_err(invalid)?,
    };

    // `ssl=true` must not weaken what is asked for in another way.
    let has_mode = setting(&given, &SSL_MODE, "PGSSLMODE").is_some()
        || setting(&given, &ROOT_CERTIFICATE, "PGSSLROOTCERT").is_some_and(|it| it == "system");
    let mut parameters = url.query_pairs_mut();
    parameters.clear();
    if !has_host {
        let port = given.port().map(|port| port.to_string()).unwrap_or_default();
        let password = given.password().unwrap_or_default();
        for (name, value) in [("user", given.username()), ("password", password), ("port", &port)] {
            if !value.is_empty() {
                parameters.append_pair(name, &percent_decode_str(value).decode_utf8_lossy());
            }
        }
    }
    for (name, value) in given.query_pairs() {
        match (&*name, &*value) {
            ("host" | "hostaddr" | "port", list) if list.contains(',') => bail!(SEVERAL_HOSTS),
            ("ssl", "true") | ("requiressl", "1") if !has_mode => {
                parameters.append_pair("sslmode", "require")
            }
            (name, value) => parameters.append_pair(name, value),
        };
    }
    drop(parameters);
    Ok(url)
}

/// The folder of the Unix socket, if it is reached by one.
fn socket(options: &PgConnectOptions) -> Option<&Path> {
    let host = Some(options.get_host()).filter(|host| host.starts_with('/'));
    options.get_socket().map(PathBuf::as_path).or(host.map(Path::new))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[test]
    fn libpqs_forms_are_read() {
        const SOCKET: &str = "postgres:///games?host=/run/db&port=6432";
        for (text, expected) in [
            ("postgres://aki:a+b%26c@/games?host=/run/db&port=6432", SOCKET),
            ("postgresql://aki:a+b%26c@:6432/games?host=%2Frun%2Fdb&sslmode=require", SOCKET),
            ("postgres://aki:a+b%26c@%2Frun%2Fdb:6432/games", SOCKET),
            ("postgres://?host=/run/db&port=6432&dbname=games&user=aki&password=a%2Bb%26c", SOCKET),
            ("postgres://ben:a+b%26c@:1/games?host=db&port=2&user=aki", "postgres://db:2/games"),
            ("postgres://aki:a+b%26c@[::1]:1/my=games", "postgres://[::1]:1/my=games"),
        ] {
            let options = parse_url(text).unwrap();
            assert_eq!(describe(&options), expected);
            let url = options.to_url_lossy();
            assert_eq!((url.username(), url.password()), ("aki", Some("a%2Bb%26c")), "{text}");
            assert!(expected != SOCKET || matches!(options.get_ssl_mode(), PgSslMode::Disable));
        }
        let mode = |query| parse_url(&format!("postgres://db/?{query}")).unwrap().get_ssl_mode();
        assert!(matches!(mode("ssl=true&user=aki@db"), PgSslMode::Require));
        assert!(matches!(mode("sslmode=verify-full&ssl=true"), PgSslMode::VerifyFull));
        assert!(matches!(mode("sslrootcert=system&ssl=true"), PgSslMode::VerifyFull));
    }

    #[test]
    fn a_name_may_have_an_at_sign_but_is_not_shown_since_it_may_be_a_password() {
        let options = parse_url("postgres://aki:hunter2@db/my@games").unwrap();
        assert_eq!((options.get_host(), options.get_database()), ("db", Some("my@games")));
        for text in ["postgres://aki:12/hunter2@db/games", "postgres://aki:a@hunter2/b@db"] {
            assert_eq!(describe(&parse_url(text).unwrap()), NOT_SHOWN);
        }
    }

    #[test]
    fn a_file_that_exists_opens_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("games of user=aki.db");
        let location = || file.to_str().unwrap().parse::<Location>();
        assert!(location().is_err());
        fs::write(&file, "").unwrap();
        assert!(matches!(location(), Ok(Location::Sqlite(_))));
    }

    #[test]
    fn the_rest_is_refused_with_a_reason_and_no_password() {
        for (text, reason) in [
            ("postgres://aki:hunter2@one,two/games", "several hosts"),
            ("postgres://aki:hunter2@one:5432,[::1]:5433/games", "several hosts"),
            ("postgres://aki:hunter2@/games?host=one,two&port=1,2", "several hosts"),
            ("postgres://aki:a/hunter2@db/games", "percent-encoded"),
            ("postgres://aki:a@hunter2?b@db/games", "percent-encoded"),
            ("postgres://aki:a@hunter2#b@db/games", "percent-encoded"),
            ("postgres://db/games&password=hunter2", "follow a ?"),
            ("postgres://db/games?sslmode=require;password=hunter2", "verify-full"),
            ("host=db dbname=games password=hunter2", "only as a URL"),
            ("Server=db;Password=hunter2", "only as a URL"),
            ("jdbc:postgresql://db/games?password=hunter2", "only as a URL"),
            ("postgresql+asyncpg://aki:hunter2@db/games", "only as a URL"),
            ("psql 'postgres://aki:hunter2@db/games'", "only as a URL"),
            ("PGPASSWORD=hunter2 psql -h db games", "only as a URL"),
            ("postgres:/aki:hunter2@db/games", "only as a URL"),
            ("aki:hunter2@db/games", "only as a URL"),
        ] {
            let message = text.parse::<Location>().err().expect(text).to_string();
            assert!(message.contains(reason) && !message.contains("hunter2"), "{text}: {message}");
        }
        for file in ["postgres.db", "my games.db", "/home/aki@work/a=b.db", r"C:\aki@work\games.db"]
        {
            assert!(matches!(file.parse(), Ok(Location::Sqlite(_))), "{file}");
        }
    }
}
