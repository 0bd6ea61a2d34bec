//! Reaching a push service from a network whose only way out is a proxy.

use std::{env, sync::Arc};

use hyper::Uri;
use hyper_util::{
    client::{
        legacy::connect::{HttpConnector, proxy::Tunnel},
        proxy::matcher::Matcher,
    },
    rt::TokioIo,
};
use tokio::net::TcpStream;
use tower::{BoxError, ServiceExt, service_fn, util::BoxCloneSyncService};

pub type Connector = BoxCloneSyncService<Uri, TokioIo<TcpStream>, BoxError>;

/// The proxy only carries the bytes: TLS runs through it, to the service that was allowed.
pub fn connector() -> Connector {
    let proxies = Arc::new(from_environment());
    let mut direct = HttpConnector::new();
    direct.enforce_http(false);
    Connector::new(service_fn(move |service: Uri| {
        let (proxy, direct) = (proxies.intercept(&service), direct.clone());
        async move {
            let Some(proxy) = proxy else { return Ok(direct.oneshot(service).await?) };
            let mut tunnel = Tunnel::new(proxy.uri().clone(), direct);
            if let Some(credentials) = proxy.basic_auth() {
                tunnel = tunnel.with_auth(credentials.clone());
            }
            Ok::<_, BoxError>(tunnel.oneshot(service).await?)
        }
    }))
}

/// `Matcher::from_env` would drop a value that it cannot read without a word. The log names the
/// variable alone, since its value may hold a password.
fn from_environment() -> Matcher {
    let matcher = Matcher::builder();
    let Some((variable, proxy)) = first(&["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"])
    else {
        return matcher.build();
    };
    if !is_http(&proxy) {
        tracing::warn!(
            variable,
            "alerts are sent directly, since this proxy cannot be used: it must be like \
             http://user:password@host:3128, with the password percent-encoded"
        );
        return matcher.build();
    }
    tracing::info!(variable, "alerts are sent through a proxy");
    let (_, exceptions) = first(&["NO_PROXY", "no_proxy"]).unwrap_or_default();
    matcher.https(proxy).no(exceptions).build()
}

fn is_http(proxy: &str) -> bool {
    let any_service = Uri::from_static("https://example.com");
    let read = Matcher::builder().https(proxy).build().intercept(&any_service);
    read.is_some_and(|proxy| proxy.uri().scheme_str() == Some("http"))
}

/// The first of these variables that is set, and its value.
fn first(names: &[&'static str]) -> Option<(&'static str, String)> {
    names.iter().find_map(|&name| Some((name, env::var(name).ok().filter(|it| !it.is_empty())?)))
}
