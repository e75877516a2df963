//! TLS for telnet. The certificate's files are read for each handshake, so a renewal needs no restart.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};
use tokio_rustls::server::TlsStream;

use crate::config;

/// Why a certificate cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    /// A file cannot be read.
    #[error("cannot read {} for TLS: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// A file does not hold what it should.
    #[error("{} holds no {} in PEM form", .0.display(), .1)]
    Missing(PathBuf, &'static str),
    /// The key is not the certificate's, or is of a kind that rustls does not take.
    #[error("the key in {} cannot be used with the certificate in {}: {}", .key.display(), .certificate.display(), .cause)]
    Mismatched {
        /// The certificate's file.
        certificate: PathBuf,
        /// The key's file.
        key: PathBuf,
        /// What rustls said.
        cause: rustls::Error,
    },
}

/// The contents of the certificate's file and the key's.
type Pems = [Vec<u8>; 2];

/// Shakes hands with the newest certificate that was usable.
pub struct Acceptor {
    files: config::Tls,
    current: Mutex<Current>,
}

struct Current {
    acceptor: TlsAcceptor,
    /// What was last found in the files, good or bad, so that each change is tried and logged once.
    found: Option<Pems>,
}

impl Acceptor {
    /// Reads the certificate and its key for the first time.
    pub fn load(files: &config::Tls) -> Result<Self, Unusable> {
        let pems = read(files)?;
        let current = Current { acceptor: build(files, &pems)?, found: Some(pems) };
        Ok(Self { files: files.clone(), current: Mutex::new(current) })
    }

    /// Shakes hands with one client.
    pub async fn accept(&self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        let files = self.files.clone();
        let pems = tokio::task::spawn_blocking(move || read(&files)).await?;
        self.refreshed(pems).accept(stream).await
    }

    /// A renewal writes two files, so for a moment they may not match. The old pair serves until they do.
    fn refreshed(&self, pems: Result<Pems, Unusable>) -> TlsAcceptor {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if current.found.as_ref() != pems.as_ref().ok() {
            current.found = pems.as_ref().ok().cloned();
            match pems.and_then(|pems| build(&self.files, &pems)) {
                Ok(acceptor) => {
                    tracing::info!("loaded a new TLS certificate");
                    current.acceptor = acceptor;
                }
                Err(error) => tracing::warn!("keeping the old TLS certificate: {error}"),
            }
        }
        current.acceptor.clone()
    }
}

fn read(files: &config::Tls) -> Result<Pems, Unusable> {
    let read = |path: &Path| std::fs::read(path).map_err(|error| Unusable::Unreadable(path.into(), error));
    Ok([read(&files.certificate)?, read(&files.key)?])
}

fn build(files: &config::Tls, [chain, key]: &Pems) -> Result<TlsAcceptor, Unusable> {
    let chain = (CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok())
        .filter(|chain| !chain.is_empty())
        .ok_or_else(|| Unusable::Missing(files.certificate.clone(), "certificate"))?;
    let key = PrivateKeyDer::from_pem_slice(key)
        .map_err(|_| Unusable::Missing(files.key.clone(), "unencrypted private key"))?;
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds in a fraction of aws-lc's time"
    )]
    let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions");
    let config = builder.with_no_client_auth().with_single_cert(chain, key).map_err(|cause| {
        Unusable::Mismatched { certificate: files.certificate.clone(), key: files.key.clone(), cause }
    })?;
    Ok(Arc::new(config).into())
}
