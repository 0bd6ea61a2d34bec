//! A server that cannot start says why, and what to do.

use crate::support::*;

#[test]
fn a_bad_flag_is_named_with_an_example() {
    for (flag, value, advice) in [
        ("--listen", "8080", "127.0.0.1:8080"),
        ("--public-url", "example.com", "https://example.com/"),
        ("--trusted-proxy", "nginx", "172.16.0.0/12"),
        ("--retention-days", "0", "1.."),
        ("--databse", "x", "--database"),
    ] {
        fails(binary().args([flag, value]), &[flag, advice]);
    }
}

#[test]
fn a_port_in_use_is_named() {
    let (database, taken) =
        (Database::sqlite(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let flags = ["--listen", &address, "--database", &database.location];
    fails(binary().args(flags), &[&address, "in use", "--listen"]);
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_alone() {
    let database = Database::sqlite();
    let (letter, text) =
        (database.path("letter.txt"), "Dear host, this is no database. ".repeat(50));
    std::fs::write(&letter, &text).unwrap();
    for (path, cause) in [
        (database.path("missing/games.db"), "folder that exists"),
        (database.path(""), "is a folder"),
        (letter.clone(), "not a database"),
    ] {
        let path = path.to_str().unwrap();
        fails(&mut Server::command(path), &[path, cause, "--database"]);
    }
    assert_eq!(std::fs::read_to_string(letter).unwrap(), text);
    fails(&mut Server::command("mysql://localhost/games"), &["mysql://", "postgres://"]);
}

#[test]
fn an_unreachable_postgres_is_named_without_its_password() {
    // It hangs up on whoever calls.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for (host, words) in [(&*address, &*address), ("localhost:port", "not valid")] {
        let url = format!("postgres://host:hunter2@{host}/games");
        assert!(!fails(&mut Server::command(&url), &[words, "PostgreSQL"]).contains("hunter2"));
    }
}

#[test]
fn a_bad_set_stops_the_start() {
    let database = Database::sqlite();
    let set = database.path("own.toml");
    std::fs::write(&set, "format = 1\npower_crads = []\n").unwrap();
    let words = ["own.toml", "line 2", "power_cards"];
    fails(Server::command(&database.location).arg("--set").arg(set), &words);
}

#[test]
fn a_second_server_on_one_sqlite_file_is_pointed_to_postgres() {
    let database = Database::sqlite();
    let _first = Server::start(&database);
    let alias = database.path("alias.db");
    std::os::unix::fs::symlink(&database.location, &alias).unwrap();
    for path in [&database.location, alias.to_str().unwrap()] {
        fails(&mut Server::command(path), &["running server", "PostgreSQL"]);
    }
}

#[tokio::test]
async fn it_needs_no_flags_and_no_files_and_reads_the_environment() {
    let database = Database::sqlite();
    let settings = [("YOKOHAMA_LISTEN", "127.0.0.1:0"), ("YOKOHAMA_NO_RATE_LIMITS", "1")];
    let server = Server::spawn(binary().current_dir(database.path("")).envs(settings));
    Table::new(&server).await.play(4).await;
    assert!(database.path("yokohama-duel.db").is_file());
}

/// The environment variable of each flag that the server's help lists.
fn variables(help: &str) -> Vec<String> {
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    flags.map(|flag| format!("YOKOHAMA_{}", flag.to_uppercase().replace('-', "_"))).collect()
}

#[test]
fn every_serving_flag_has_an_environment_variable() {
    let help = succeeds(binary().arg("--help"));
    assert!(variables(&help).len() >= 5, "{help}");
    for variable in variables(&help) {
        assert!(help.contains(&format!("[env: {variable}")), "{variable}");
    }
}

#[tokio::test]
async fn an_empty_variable_is_an_unset_one() {
    let database = Database::sqlite();
    let names = variables(&succeeds(binary().arg("--help")));
    let command = || {
        let mut command = binary();
        command.current_dir(database.path("")).envs(names.iter().map(|name| (name, "")));
        command
    };
    let server = Server::spawn(command().env("PORT", "0"));
    Table::new(&server).await.play(4).await;
    assert!(succeeds(command().args(["backup", "copy.db"])).starts_with("Backed up 1 room"));
}

#[test]
fn port_completes_an_address_that_has_none() {
    let database = Database::sqlite();
    let server = Server::spawn(Server::command(&database.location).env("PORT", "ignored"));
    let port = server.address.rsplit_once(':').unwrap().1;
    let health = |port| {
        let mut command = binary();
        command.arg("health").env("YOKOHAMA_LISTEN", "0.0.0.0").env("PORT", port);
        command
    };
    assert_eq!(succeeds(&mut health(port)), "ok\n");
    fails(&mut health("eighty"), &["PORT", "eighty"]);
}

#[test]
fn a_folder_that_cannot_be_written_names_the_user() {
    let path = Database::sqlite().path("missing/games.db");
    let id = format!("(id {})", rustix::process::geteuid().as_raw());
    fails(&mut Server::command(path.to_str().unwrap()), &[&id]);
}

#[test]
fn railways_dockerfile_differs_only_by_the_volume() {
    let steps = |file: &'static str| file.lines().filter(|line| !line.starts_with('#'));
    let (volume, rest): (Vec<_>, Vec<_>) =
        steps(include_str!("../../Dockerfile")).partition(|line| line.starts_with("VOLUME"));
    assert_eq!(volume, ["VOLUME /data"]);
    assert_eq!(rest, Vec::from_iter(steps(include_str!("../../docs/hosting/railway.Dockerfile"))));
}
