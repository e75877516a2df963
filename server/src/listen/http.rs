//! HTTP: the public port, with the page, the websocket and the health check, and the private one for metrics.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::{Request, StatusCode, header};
use axum::routing::{MethodRouter, get};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::time::timeout;

use super::{HANDSHAKE, Listener, Porch};
use crate::host::Host;
use crate::transport;

/// The longest that a socket may go on asking for files, or leave them unread. A websocket outlives it.
const LIFETIME: Duration = Duration::from_secs(120);
/// A disk that has hung is as unhealthy as one that has failed.
const PATIENCE: Duration = Duration::from_secs(5);

/// Serves browsers.
pub async fn web(listener: Listener, host: Arc<Host>) {
    let router = transport::web::router(host.clone()).route("/healthz", health(host.clone()));
    serve(listener, router, host).await;
}

/// Serves Prometheus.
pub async fn metrics(listener: Listener, host: Arc<Host>) {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let measured = host.clone();
    let page = get(async move || ([(header::CONTENT_TYPE, OPEN_METRICS)], measured.metrics_page()));
    serve(listener, Router::new().route("/metrics", page).route("/healthz", health(host.clone())), host)
        .await;
}

fn health(host: Arc<Host>) -> MethodRouter {
    get(async move || {
        let (status, words) = match timeout(PATIENCE, host.store.is_writable()).await {
            Ok(true) => (StatusCode::OK, "ok\n"),
            _ => (StatusCode::SERVICE_UNAVAILABLE, "the store cannot be written\n"),
        };
        (status, [(header::CACHE_CONTROL, "no-store")], words)
    })
}

/// `axum::serve` would wait for ever on a client that trickles its request, so hyper is driven from here.
async fn serve(listener: Listener, router: Router, host: Arc<Host>) {
    let (router, porch) = (TowerToHyperService::new(router.with_state(())), Porch::default());
    loop {
        let (stream, from) = listener.accept().await;
        let Some(waiting) = porch.enter(&host, from.ip()) else { continue };
        let router: TowerToHyperService<Router> = router.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(from));
            router.call(request)
        });
        tokio::spawn(async move {
            let _waiting = waiting;
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HANDSHAKE).max_buf_size(32 << 10);
            timeout(LIFETIME, http.serve_connection(TokioIo::new(stream), service).with_upgrades())
                .await
                .ok();
        });
    }
}
