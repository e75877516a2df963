//! The browser terminal's files, compressed once and served with validators.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{LazyLock, OnceLock};

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

/// Nothing inline, nothing from elsewhere, and no way for a string to become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

#[derive(rust_embed::Embed)]
#[folder = "web-client/public"]
struct Files;

struct Asset {
    media_type: &'static str,
    /// Weak, so that it holds for both encodings.
    tag: String,
    plain: Bytes,
    gzipped: OnceLock<Bytes>,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    Files::iter().filter_map(|path| Some((path.to_string(), Asset::load(&path)?))).collect()
});

impl Asset {
    fn load(path: &str) -> Option<Self> {
        let file = Files::get(path)?;
        let media_type = match path.rsplit_once('.')?.1 {
            "html" => "text/html; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "txt" => "text/plain; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let digest = u128::from_be_bytes(*file.metadata.sha256_hash().first_chunk()?);
        let plain = Bytes::from_owner(file.data);
        Some(Self { media_type, tag: format!("W/\"{digest:032x}\""), plain, gzipped: OnceLock::new() })
    }

    fn gzipped(&self) -> Bytes {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder
                .write_all(&self.plain)
                .and_then(|()| encoder.finish())
                .expect("a Vec takes any write")
                .into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

/// Loads the files now, since a debug build reads them from disk and may have no descriptor to spare later.
pub fn prepare() {
    LazyLock::force(&ASSETS);
}

/// Answers a `GET` for one of the files.
pub async fn serve(uri: Uri, request: HeaderMap) -> Response {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(asset) = ASSETS.get(path) else {
        return (StatusCode::NOT_FOUND, "Nothing is shelved under that mark.\n").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::ETAG, &asset.tag),
        // Always revalidated, so that a page never outlives the server that it was written for.
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    let is_current = |tag: &str| tag == "*" || tag.trim_start_matches("W/") == &asset.tag[2..];
    if items(request.get(header::IF_NONE_MATCH)).any(is_current) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if items(request.get(header::ACCEPT_ENCODING)).any(is_gzip) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], asset.gzipped()).into_response()
    } else {
        (headers, asset.plain.clone()).into_response()
    }
}

fn items(list: Option<&HeaderValue>) -> impl Iterator<Item = &str> {
    list.and_then(|list| list.to_str().ok()).unwrap_or_default().split(',').map(str::trim)
}

fn is_gzip(coding: &str) -> bool {
    let (name, weight) = coding.split_once(';').unwrap_or((coding, "q=1"));
    name.trim().eq_ignore_ascii_case("gzip") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}
