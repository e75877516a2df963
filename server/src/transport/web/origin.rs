//! Which pages may open a websocket. A browser lets any page try, and says which one it is.

use axum::http::{HeaderMap, Uri, header};

/// Whether a request comes from no page at all, from our own, or from one of the `allowed` URLs' sites.
pub fn is_allowed<'a>(headers: &HeaderMap, mut allowed: impl Iterator<Item = &'a str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let Some(origin) = origin.to_str().ok().and_then(Site::of) else { return false };
    // No page can set either header, so neither needs a trusted proxy.
    let mut own =
        ["host", "x-forwarded-host"].into_iter().filter_map(|name| headers.get(name)?.to_str().ok());
    own.any(|host| Site::of(&format!("{}://{host}", origin.scheme)).as_ref() == Some(&origin))
        || allowed.any(|url| Site::of(url).as_ref() == Some(&origin))
}

#[derive(PartialEq)]
struct Site {
    scheme: &'static str,
    host: String,
    port: u16,
}

impl Site {
    fn of(url: &str) -> Option<Self> {
        let url: Uri = url.parse().ok()?;
        let (scheme, usual_port) = match url.scheme_str()? {
            "http" => ("http", 80),
            "https" => ("https", 443),
            _ => return None,
        };
        Some(Self {
            scheme,
            host: url.host()?.to_ascii_lowercase(),
            port: url.port_u16().unwrap_or(usual_port),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(pairs: &[(&'static str, &str)]) -> bool {
        let headers =
            pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        is_allowed(&headers, ["https://games.example/library"].into_iter())
    }

    #[test]
    fn our_own_page_and_programs_are_let_in() {
        assert!(allows(&[("host", "library.example")]));
        assert!(allows(&[("host", "127.0.0.1:4080"), ("origin", "http://127.0.0.1:4080")]));
        assert!(allows(&[("host", "[::1]:4080"), ("origin", "http://[::1]:4080")]));
        assert!(allows(&[("host", "Library.example:443"), ("origin", "https://library.example")]));
    }

    #[test]
    fn a_page_behind_a_proxy_is_let_in() {
        let inner = ("host", "127.0.0.1:4080");
        assert!(allows(&[
            inner,
            ("x-forwarded-host", "library.example"),
            ("origin", "https://library.example")
        ]));
        assert!(allows(&[inner, ("origin", "https://games.example")]));
    }

    #[test]
    fn every_other_page_is_refused() {
        for origin in [
            "null",
            "",
            "file://",
            "https://elsewhere.example",
            "https://library.example:8443",
            "https://library.example.elsewhere.example",
            "http://games.example",
        ] {
            assert!(!allows(&[("host", "library.example"), ("origin", origin)]), "{origin}");
        }
    }
}
