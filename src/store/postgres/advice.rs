//! What a host can do about a certificate that has been refused.

/// By words of rustls's error, since sqlx hands that on as text. The first that fits is given.
const ADVICE: [(&str, &str); 5] = [
    (
        "UnsupportedCertVersion",
        "Its certificate is of X.509 version 1, which cannot be used even without verifying it. \
         Give PostgreSQL one of version 3, by signing it again with a subjectAltName; or, on a \
         network that you trust, do without TLS by sslmode=disable.",
    ),
    (
        "CaUsedAsEndEntity",
        "Its certificate is marked as an authority, so it cannot be verified. Give PostgreSQL one \
         with basicConstraints=CA:FALSE; or do without verifying, by sslmode=require and no \
         sslrootcert.",
    ),
    ("certificate expired", "Renew PostgreSQL's certificate, or check this machine's clock."),
    (
        "not valid for name",
        "Give the host by a name in the certificate's subjectAltName; its common name does not \
         count. sslmode=verify-ca checks no name.",
    ),
    ("UnknownIssuer", "Give the authority that signed its certificate as sslrootcert=FILE."),
];

pub fn certificate_advice(error: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(words, _)| error.contains(words)).map(|&(_, advice)| advice)
}
