//! Single values, read the same way from a flag, the environment or a file, quoted or not.

use std::fmt;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use ipnet::IpNet;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::LogFormat;

/// Something that a host can write.
pub trait Setting: Sized {
    /// What a good one looks like, to follow "write".
    const FORM: &str;

    /// Its value, if `text` is a good one.
    fn read(text: &str) -> Option<Self>;

    /// Its value, or advice.
    fn parse_setting(text: &str) -> Result<Self, String> {
        Self::read(text.trim()).ok_or_else(|| format!("{text:?} will not do; write {}", Self::FORM))
    }
}

impl Setting for String {
    const FORM: &str = "some text in quotes, or a whole number";

    fn read(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| text.to_owned())
    }
}

impl Setting for PathBuf {
    const FORM: &str = "a path, such as \"/var/lib/endpaper\"";

    /// A control character is a backslash that TOML took for an escape, as in `"data\new"`.
    fn read(text: &str) -> Option<Self> {
        match text.strip_prefix("~/") {
            _ if text.is_empty() || text.contains(char::is_control) => None,
            Some(rest) => Some(std::env::home_dir()?.join(rest)),
            None => Some(text.into()),
        }
    }
}

impl Setting for u32 {
    const FORM: &str = "a whole number, such as 24";

    /// Commas may part the thousands.
    fn read(text: &str) -> Option<Self> {
        let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
        text.replace(',', "").parse().ok().filter(|_| is_grouped)
    }
}

impl Setting for NonZeroU32 {
    const FORM: &str = "a whole number of 1 or more";

    fn read(text: &str) -> Option<Self> {
        Self::new(u32::read(text)?)
    }
}

impl Setting for SocketAddr {
    const FORM: &str = "an address and port, such as \"0.0.0.0:4000\" or \"[::]:4000\"";

    /// A port alone stays on this machine: opening to the world should take saying so.
    fn read(text: &str) -> Option<Self> {
        let port = text.strip_prefix("localhost:").unwrap_or(text);
        text.parse().ok().or_else(|| Some((Ipv4Addr::LOCALHOST, port.parse().ok()?).into()))
    }
}

impl Setting for IpNet {
    const FORM: &str = "an address or a network, such as \"127.0.0.1\" or \"10.0.0.0/8\"";

    fn read(text: &str) -> Option<Self> {
        let address = || text.parse::<IpAddr>().ok().map(|address| address.to_canonical().into());
        text.parse::<Self>().ok().map(|network| network.trunc()).or_else(address)
    }
}

impl Setting for LogFormat {
    const FORM: &str = "\"text\" or \"json\"";

    fn read(text: &str) -> Option<Self> {
        match text.to_lowercase().as_str() {
            "text" => Some(Self::Text),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

impl Setting for tracing::Level {
    const FORM: &str = "\"error\", \"warn\", \"info\" or \"debug\"";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

/// A web address, without its final slash.
#[derive(Clone)]
pub struct Site(pub String);

impl Setting for Site {
    const FORM: &str = "a web address, such as \"https://library.example.org\"";

    fn read(text: &str) -> Option<Self> {
        let uri: axum::http::Uri = text.parse().ok()?;
        let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
        let authority = uri.authority()?.as_str().to_lowercase();
        Some(Self(format!("{scheme}://{authority}{}", uri.path().trim_end_matches('/'))))
    }
}

/// One setting in a file, as a string or a bare number.
struct One<T>(T);

struct OneVisitor<T>(PhantomData<T>);

impl<T: Setting> Visitor<'_> for OneVisitor<T> {
    type Value = One<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(T::FORM)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<One<T>, E> {
        T::parse_setting(text).map(One).map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<One<T>, E> {
        self.visit_i128(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<One<T>, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E: Error>(self, number: i128) -> Result<One<T>, E> {
        self.visit_str(&number.to_string())
    }
}

impl<'de, T: Setting> Deserialize<'de> for One<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(OneVisitor(PhantomData))
    }
}

/// A list, or a string of items parted by commas.
struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Setting> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a list in square brackets, each item {}", T::FORM)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
        let items = text.split(',').filter(|item| !item.trim().is_empty());
        items.map(T::parse_setting).collect::<Result<_, _>>().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        std::iter::from_fn(|| items.next_element::<One<T>>().transpose()).map(|item| Ok(item?.0)).collect()
    }
}

pub fn one<'de, D: Deserializer<'de>, T: Setting>(from: D) -> Result<T, D::Error> {
    One::deserialize(from).map(|one| one.0)
}

pub fn some<'de, D: Deserializer<'de>, T: Setting>(from: D) -> Result<Option<T>, D::Error> {
    one(from).map(Some)
}

pub fn list<'de, D: Deserializer<'de>, T: Setting>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_any(ListVisitor(PhantomData))
}

pub fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    one(from).map(NonZeroU32::get)
}

pub fn site<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    one(from).map(|Site(site)| Some(site))
}

pub fn sites<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    Ok(list(from)?.into_iter().map(|Site(site)| site).collect())
}
