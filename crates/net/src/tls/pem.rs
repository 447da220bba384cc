//! Reads PEM as people save it. Each error is the cause, in words.

use rustls::pki_types::pem::{Error, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use x509_parser::parse_x509_certificate;
use x509_parser::time::ASN1Time;

const DAMAGED: &str = "the PEM text is cut short or damaged: copy the whole file again";

/// The server's own certificate comes first, and must be valid today.
pub fn chain(bytes: &[u8]) -> Result<Vec<CertificateDer<'static>>, String> {
    let text = tidy(bytes)?;
    let chain: Vec<_> =
        CertificateDer::pem_slice_iter(text.as_bytes()).collect::<Result<_, _>>().map_err(|_| DAMAGED)?;
    let first = chain.first().ok_or_else(|| lacks("certificate", &text))?;
    let (_, certificate) = parse_x509_certificate(first).map_err(|_| DAMAGED)?;
    match (certificate.validity(), ASN1Time::now()) {
        (dates, now) if now > dates.not_after => {
            Err(format!("the certificate expired on {}", dates.not_after))
        }
        (dates, now) if now < dates.not_before => {
            Err(format!("the certificate is not valid until {}: check the clock", dates.not_before))
        }
        _ => Ok(chain),
    }
}

pub fn key(bytes: &[u8]) -> Result<PrivateKeyDer<'static>, String> {
    let text = tidy(bytes)?;
    if text.contains("BEGIN ENCRYPTED") || text.contains("4,ENCRYPTED") {
        return Err("the key has a passphrase: take it off with `openssl pkey`".to_owned());
    }
    PrivateKeyDer::from_pem_slice(text.as_bytes()).map_err(|error| match error {
        Error::NoItemsFound => lacks("private key", &text),
        _ => DAMAGED.to_owned(),
    })
}

/// Puts each marker on a line of its own, whatever became of the line ends and indents, and drops any BOM.
fn tidy(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err("the file is UTF-16: save it as UTF-8".to_owned());
    }
    if matches!(bytes, [0x30, second, ..] if *second >= 0x80 || bytes.contains(&0)) {
        return Err("the file is binary, as DER and PKCS #12 are: convert it to PEM".to_owned());
    }
    let text = String::from_utf8_lossy(bytes).replace('\u{feff}', "").replace("\\n", "\n");
    let tidy_part = |part: &str| {
        if part.starts_with("BEGIN ") || part.starts_with("END ") {
            format!("-----{part}-----\n")
        } else {
            part.split_whitespace().flat_map(|word| [word, "\n"]).collect()
        }
    };
    Ok(text.split("-----").map(tidy_part).collect())
}

fn lacks(wanted: &str, text: &str) -> String {
    let holds = |marker| text.contains(marker);
    if holds("BEGIN CERTIFICATE REQUEST") {
        format!("the file holds a request for a certificate, and no {wanted}")
    } else if holds("BEGIN OPENSSH") {
        format!("the file holds a key for SSH, and no {wanted} for TLS")
    } else if holds("PRIVATE KEY-----") || holds("BEGIN CERTIFICATE-----") {
        format!("the file holds no {wanted}: are the certificate's file and the key's swapped?")
    } else {
        format!("the file holds no {wanted} in PEM, which begins with `-----BEGIN`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair() -> String {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        made.cert.pem() + &made.signing_key.serialize_pem()
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean = pair().replace('\r', "");
        let read = |text: &str| (chain(text.as_bytes()).unwrap(), key(text.as_bytes()).unwrap());
        for line_end in ["\r\n", "\r", " \n    ", "\n\n", " ", "", "\\n"] {
            let saved = format!("\u{feff}subject=CN = é\n{}", clean.replace('\n', line_end));
            assert_eq!(read(&saved), read(&clean), "{line_end:?}");
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_in_plain_words() {
        let (clean, mut random) = (pair().into_bytes(), fastrand::Rng::with_seed(1));
        for _ in 0..2_000 {
            let mut bytes = clean.clone();
            bytes[random.usize(..clean.len())] = random.u8(..);
            bytes.truncate(random.usize(..2 * clean.len()));
            for cause in [chain(&bytes).err(), key(&bytes).err()].into_iter().flatten() {
                assert!(cause.starts_with("the ") && !cause.contains(char::is_control), "{cause:?}");
            }
        }
    }
}
