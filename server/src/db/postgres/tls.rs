//! `sslmode` and `sslrootcert`, with the meanings that PostgreSQL's own clients give them.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::Config;
use tokio_postgres_rustls::MakeRustlsConnect;
use url::form_urlencoded;

/// Takes from the URL what the driver does not know, and gives it the rest.
pub(super) fn configure(url: &str) -> anyhow::Result<(Config, MakeRustlsConnect)> {
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut verifies, mut root_file, mut options) = (false, None, Vec::new());
    for option in query.split('&') {
        match form_urlencoded::parse(option.as_bytes()).next() {
            Some((name, file)) if name == "sslrootcert" => root_file = Some(file),
            Some((name, mode))
                if name == "sslmode" && matches!(&*mode, "verify-ca" | "verify-full") =>
            {
                verifies = true;
                options.push("sslmode=require");
            }
            _ => options.push(option),
        }
    }
    let config = format!("{address}?{}", options.join("&")).parse()?;

    #[expect(
        deprecated,
        reason = "the other provider makes every build minutes longer"
    )]
    let provider = Arc::new(crypto::ring::default_provider());
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let tls = match root_file.as_deref() {
        None if !verifies => {
            let algorithms = builder.crypto_provider().signature_verification_algorithms;
            let verifier = Arc::new(AnyCertificate(algorithms));
            MakeRustlsConnect::new(
                builder
                    .dangerous()
                    .with_custom_certificate_verifier(verifier)
                    .with_no_client_auth(),
            )
        }
        None | Some("system") => {
            MakeRustlsConnect::with_native_certs()
                .map_err(|_| anyhow!("this system has no root certificates"))?
                .0
        }
        Some(file) => {
            let roots = read_roots(file)
                .with_context(|| format!("cannot read the certificates in {file}"))?;
            MakeRustlsConnect::new(builder.with_root_certificates(roots).with_no_client_auth())
        }
    };
    Ok((config, tls))
}

fn read_roots(file: &str) -> anyhow::Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_file_iter(file)? {
        roots.add(certificate?)?;
    }
    Ok(roots)
}

/// For `prefer` and `require`, which encrypt without asking who is at the other end.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
