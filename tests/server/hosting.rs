//! The page and its files, a sub-path, and metrics.

use serde_json::{Value, json};

use crate::support::*;

async fn page(server: &Server, path: &str) -> String {
    let (status, page) = server.get(path).await;
    assert_eq!(status, 200, "{path}");
    page.as_str().unwrap().to_owned()
}

#[tokio::test]
async fn files_are_compressed_and_are_served_only_under_their_own_version() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let table = Table::new(&server).await;
    let version = table.red.heard[0]["version"].as_str().unwrap();
    let html = page(&server, "/").await;
    assert!(html.contains(&format!("assets/{version}")) && !html.contains("{{"), "{html}");

    let fetch = async |path: &str| {
        server.http.get(server.url(path)).header("accept-encoding", "gzip").send().await.unwrap()
    };
    let script = fetch(&format!("/assets/{version}/js/main.js")).await;
    assert_eq!(script.headers()["content-encoding"], "gzip");
    assert_eq!(script.headers()["content-type"], "text/javascript");
    let boot = fetch(&format!("/boot.js?assets/{version}")).await;
    assert_eq!(boot.headers()["cache-control"], script.headers()["cache-control"]);
    for unversioned in ["/", "/boot.js", "/boot.js?assets/000000000000"] {
        assert_eq!(fetch(unversioned).await.headers()["cache-control"], "no-cache");
    }
    let outside = format!("/assets/{version}/..%2FCargo.toml");
    for missing in ["/assets/000000000000/js/main.js", &outside] {
        let response = fetch(missing).await;
        assert_eq!(response.status(), 404);
        assert_eq!(response.headers()["cache-control"], "no-store");
    }
}

#[tokio::test]
async fn a_large_answer_is_compressed_whole_and_a_small_one_is_not() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let fetch = async |path: &str| {
        server.http.get(server.url(path)).header("accept-encoding", "gzip").send().await.unwrap()
    };
    assert!(!fetch("/api/sets").await.headers().contains_key("content-encoding"));
    let response = fetch("/api/sets/meiji").await;
    // Compressed as it was sent, on the thread that carries moves, its length would not be known.
    assert!(response.content_length().is_some());
    let gzipped = response.bytes().await.unwrap();
    let set: Value = serde_json::from_reader(flate2::read::GzDecoder::new(&*gzipped)).unwrap();
    assert_eq!(set, server.get("/api/sets/meiji").await.1);
}

#[tokio::test]
async fn a_page_names_the_modules_of_its_own_screen_and_language() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let preloads = async |path: &str, languages: &str| -> Vec<String> {
        let request = server.http.get(server.url(path)).header("accept-language", languages);
        let html = request.send().await.unwrap().text().await.unwrap();
        let links = html.split(r#"<link rel="modulepreload" href=""#).skip(1);
        links.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    };
    let has = |links: &[String], part: &str| links.iter().any(|link| link.contains(part));

    let home = preloads("/", "fr-CA, ja-JP;q=0.9, en;q=0.8").await;
    assert!(has(&home, "js/lib/dom.js") && has(&home, "js/home/home.js"), "{home:?}");
    assert!(has(&home, "/ja/") && !has(&home, "/en/") && !has(&home, "js/rules/"), "{home:?}");
    let rules = preloads("/rules", "../..").await;
    assert!(has(&rules, "js/rules/rules.js") && has(&rules, "/en/"), "{rules:?}");
    for link in home.iter().chain(&rules) {
        assert_eq!(server.get(&format!("/{link}")).await.0, 200, "{link}");
    }
}

#[tokio::test]
async fn a_sub_path_works_whether_or_not_the_proxy_takes_it_off() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--public-url", "https://games.example/games/yokohama"]);
    for path in
        ["/games/yokohama", "/games/yokohama/", "/games/yokohama/r/any?from=chat", "/", "/rules"]
    {
        let html = page(&server, path).await;
        assert!(html.contains(r#"<base href="/games/yokohama/">"#), "{html}");
        assert!(html.contains("https://games.example/games/yokohama/assets/"), "{html}");
    }
    assert_eq!(server.get("/games/yokohama-two/").await.0, 404);
    assert_eq!(server.post("/games/yokohama/api/rooms", json!({"name": "Aki"})).await.0, 201);
}

#[tokio::test]
async fn a_qr_code_has_its_finder_pattern() {
    let database = Database::sqlite();
    let server = Server::start(&database);
    let (_, code) = server.post("/api/qr", json!({"text": "hello"})).await;
    let path = code["path"].as_str().unwrap();
    assert_eq!(code["size"], 21);
    for edge in ["M0 0h7v1h-7z", "M14 0h7v1h-7z", "M0 20h7v1h-7z"] {
        assert!(path.contains(edge), "{path}");
    }
}

#[tokio::test]
async fn metrics_count_what_happens() {
    let database = Database::sqlite();
    let server = Server::with(&database, &["--metrics-listen", "127.0.0.1:0"]);
    let mut table = Table::new(&server).await;
    table.play(7).await;
    table.red.refused(json!({"type": "undo", "seq": 0})).await;
    for (name, value) in [
        ("yokohama_rooms", 1.0),
        ("yokohama_sockets", 2.0),
        ("yokohama_actions_total", 7.0),
        ("yokohama_refusals_total{code=\"stale\"}", 1.0),
        ("yokohama_commit_seconds_count", 9.0),
    ] {
        assert_eq!(server.metric(name).await, value, "{name}");
    }
}
