//! PostgreSQL as providers hand it out: TLS, URLs, encodings and PgBouncer.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::{Command, Stdio},
    sync::Arc,
};

use reqwest::Url;
use rustix::process::Signal;
use rustls::{
    ServerConfig, ServerConnection,
    crypto::ring,
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};

use crate::support::*;

on_postgres!(
    certificates_are_checked_as_libpq_checks_them,
    a_parameter_that_is_ignored_is_named,
    a_database_that_cannot_hold_every_character_is_refused,
    two_nodes_play_through_pgbouncer_in_session_mode,
);

async fn certificates_are_checked_as_libpq_checks_them(database: Database) {
    let folder = std::env::var("TEST_POSTGRES_CERTIFICATES").unwrap();
    let node = |host, query: &str| {
        let location = database.location.replace("127.0.0.1", host);
        let mut command = Server::command(&format!("{location}?{query}&application_name=node"));
        command.current_dir(&folder).env_remove("SSL_CERT_FILE");
        command
    };
    let server = Server::spawn(&mut node("127.0.0.1", "sslmode=require"));
    Table::new(&server).await.play(4).await;
    let sql = "SELECT DISTINCT ssl::text FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
               WHERE application_name = 'node' AND datname = current_database()";
    assert_eq!(database.texts(sql).await, ["true"]);

    // The certificate is for localhost, from an authority of the tests' own.
    Server::spawn(&mut node("127.0.0.1", "sslmode=require&sslrootcert=authority.crt"));
    Server::spawn(&mut node("localhost", "sslmode=verify-full&sslrootcert=authority.crt"));
    Server::spawn(node("localhost", "sslrootcert=system").env("SSL_CERT_FILE", "authority.crt"));
    for (host, query, words) in [
        ("localhost", "sslmode=require&sslrootcert=stranger.crt", "UnknownIssuer"),
        ("localhost", "sslmode=require&sslrootcert=missing.crt", "missing.crt"),
        ("localhost", "sslmode=require&sslrootcert=PG_VERSION", "no PEM certificate"),
        ("localhost", "sslmode=verify-full", "UnknownIssuer"),
        ("localhost", "sslrootcert=system", "UnknownIssuer"),
        ("localhost", "sslmode=require&sslrootcert=system", "verify-full"),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=authority.crt", "subjectAltName"),
    ] {
        fails(&mut node(host, query), &[words]);
    }
    let mut by_variable = node("localhost", "sslmode=require");
    fails(by_variable.env("PGSSLROOTCERT", "stranger.crt"), &["UnknownIssuer", "sslrootcert"]);
    Server::spawn(by_variable.env("PGSSLROOTCERT", ""));
}

#[test]
fn a_certificate_that_cannot_be_used_gets_advice_that_helps() {
    for (name, mode, advice) in [
        ("version-1", "prefer", "version 3"),
        ("version-1", "verify-full", "version 3"),
        ("authority", "verify-full", "CA:FALSE"),
        ("expired", "verify-full", "Renew"),
    ] {
        let url = format!("postgres://aki@{}/games?sslmode={mode}", presenting(name));
        let message = fails(&mut Server::command(&url), &[advice]);
        assert!(!message.contains("sslrootcert=FILE"), "{message}");
    }
}

/// The address of a stand-in for PostgreSQL that goes as far as showing this certificate.
fn presenting(name: &str) -> std::net::SocketAddr {
    // Any key will do, since the certificate is refused before the signature is checked.
    const ED25519: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    let key = PrivatePkcs8KeyDer::from([ED25519, &[1; 32]].concat());
    let key = ring::sign::any_eddsa_type(&key).unwrap();
    let certificate =
        CertificateDer::from_pem_file(format!("tests/fixtures/certificates/{name}.crt"));
    let shown = SingleCertAndKey::from(CertifiedKey::new(vec![certificate.unwrap()], key));
    #[expect(deprecated, reason = "it is the provider that the server has")]
    let config = ServerConfig::builder_with_provider(ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap();
    let config = config.with_no_client_auth().with_cert_resolver(Arc::new(shown));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept()?;
        // It asks whether there is TLS.
        client.read_exact(&mut [0; 8])?;
        client.write_all(b"S")?;
        ServerConnection::new(Arc::new(config)).unwrap().complete_io(&mut client)
    });
    address
}

async fn a_parameter_that_is_ignored_is_named(database: Database) {
    let query = "sslmode=require&channel_binding=require&sslpassword=hunter2";
    let mut server = Server::spawn(&mut Server::command(&format!("{}?{query}", database.location)));
    server.stop(Signal::TERM);
    assert!(server.logged("channel_binding").await.contains("verify-full"));
    assert_eq!(server.log().matches("ignoring").count(), 2);
    assert!(!server.log().contains("hunter2"));
}

async fn a_database_that_cannot_hold_every_character_is_refused(database: Database) {
    let name = database.location.rsplit_once('/').unwrap().1;
    let options = "TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'";
    database.execute(&format!("CREATE DATABASE {name}_latin {options}")).await;
    fails(&mut Server::command(&format!("{}_latin", database.location)), &["LATIN1", "UTF8"]);
}

async fn two_nodes_play_through_pgbouncer_in_session_mode(database: Database) {
    let url = Url::parse(&database.location).unwrap();
    let (port, user, password) = (url.port().unwrap(), url.username(), url.password().unwrap());
    let folder = database.path("");
    let (place, settings) = (folder.display(), folder.join("pgbouncer.ini"));
    let text = format!(
        "[databases]\n* = host=127.0.0.1 port={port} user={user} password={password}\n\
         [pgbouncer]\nunix_socket_dir = {place}\nauth_type = any\npool_mode = session\n"
    );
    fs::write(&settings, text).unwrap();

    let mut command = Command::new("pgbouncer");
    if rustix::process::geteuid().is_root() {
        // It refuses to run as root.
        const NOBODY: u32 = 65534;
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
        command.uid(NOBODY);
    }
    command.arg(settings).stderr(Stdio::null());
    let _pgbouncer = tokio::process::Command::from(command).kill_on_drop(true).spawn().unwrap();
    let socket = folder.join(".s.PGSQL.6432");
    eventually("it listens", async || tokio::net::UnixStream::connect(&socket).await.is_ok()).await;

    let location = format!("postgres://{user}@:6432{}?host={place}&sslmode=require", url.path());
    let [one, mut two] = [(); 2].map(|()| Server::spawn(&mut Server::command(&location)));
    let mut table = Table::across(&one, &two).await;
    table.play(30).await;
    table.red.until(|red| red.room["players"]["blue"]["online"] == true).await;
    // The pooler keeps the dead node's session, and must have freed its lock.
    two.stop(Signal::KILL);
    table.red.until(|red| red.room["players"]["blue"]["online"] == false).await;
}
