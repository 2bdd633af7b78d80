//! The files of Wuzi's web client, ready to serve.
//!
//! A release build holds them in the binary. A debug build reads them from `public/` at each
//! call, so an edit shows at the next reload. Scripts and style sheets lose their comments and
//! indentation on the way.
//!
//! ```
//! let page = wuzi_web::file("index.html").unwrap();
//! assert_eq!(page.media_type, "text/html; charset=utf-8");
//! ```

mod strip;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Read;
use std::sync::{LazyLock, Mutex, PoisonError};

use bytes::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;

use self::strip::strip;

/// One file of the web client.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// The value for `Content-Type`.
    pub media_type: String,
    /// The value for `ETag`, with its quotes. It is weak, since both encodings share it.
    pub etag: String,
    /// The content.
    pub plain: Bytes,
    /// The content, compressed with gzip.
    pub gzip: Bytes,
}

impl File {
    fn new(media_type: &str, etag: String, plain: Bytes) -> Option<Self> {
        let mut gzip = Vec::new();
        GzEncoder::new(&plain[..], Compression::best())
            .read_to_end(&mut gzip)
            .ok()?;
        Some(Self {
            media_type: media_type.to_owned(),
            etag,
            plain,
            gzip: gzip.into(),
        })
    }
}

/// The file at `path`, which has no leading slash: `app/main.js`.
pub fn file(path: &str) -> Option<File> {
    file_under("", path)
}

/// The same for a site whose paths start with `prefix`, such as `/gomoku`: an HTML file's links
/// lead there.
pub fn file_under(prefix: &str, path: &str) -> Option<File> {
    static COMPRESSED: Mutex<BTreeMap<(String, String), File>> = Mutex::new(BTreeMap::new());

    let (content, hash) = read(path)?;
    let etag = etag(fingerprint(&(prefix, hash)));
    let key = (prefix.to_owned(), path.to_owned());
    let mut compressed = COMPRESSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(file) = compressed.get(&key).filter(|file| file.etag == etag) {
        return Some(file.clone());
    }
    let plain = match (extension(path), content) {
        ("js" | "css", code) => Bytes::from(strip(str::from_utf8(&code).ok()?)),
        ("html", page) => {
            let page = str::from_utf8(&page).ok()?;
            Bytes::from(page.replace("=\"/", &format!("=\"{prefix}/")))
        }
        (_, Cow::Borrowed(embedded)) => Bytes::from_static(embedded),
        (_, Cow::Owned(read)) => Bytes::from(read),
    };
    let file = File::new(media_type(path), etag, plain)?;
    compressed.insert(key, file.clone());
    Some(file)
}

/// A hash of all the files, by which an open page can tell that it is out of date.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let files: BTreeMap<_, _> = Public::iter()
            .filter_map(|path| read(&path).map(|(_, fingerprint)| (path, fingerprint)))
            .collect();
        format!("{:016x}", fingerprint(&files))
    });
    &VERSION
}

#[derive(Embed)]
#[folder = "public"]
struct Public;

/// A file's content, and a hash of it.
fn read(path: &str) -> Option<(Cow<'static, [u8]>, u64)> {
    let made = match path {
        "languages.json" => Some(language_list().into_bytes()),
        "style/first.css" => Some(first_sheets()?),
        _ => None,
    };
    if let Some(content) = made {
        let hash = fingerprint(&content);
        return Some((content.into(), hash));
    }
    let file = is_plain_path(path).then(|| Public::get(path))??;
    Some((file.data, fingerprint(&file.metadata.sha256_hash())))
}

/// The style sheets of a first visit as one file, which saves four requests and compresses better.
fn first_sheets() -> Option<Vec<u8>> {
    let sheets = ["base", "shell", "lobby", "table", "panel"]
        .map(|name| Some(Public::get(&format!("style/{name}.css"))?.data));
    Some(sheets.into_iter().collect::<Option<Vec<_>>>()?.concat())
}

/// Short, since a first visit pays for it with every file.
fn etag(fingerprint: u64) -> String {
    format!("W/\"{:08x}\"", fingerprint as u32)
}

/// The tags of the folders in `lang/`, as JSON, so that a new language is one folder and no more.
fn language_list() -> String {
    let mut tags: Vec<_> = Public::iter()
        .filter_map(|path| {
            Some(format!(
                "\"{}\"",
                path.strip_prefix("lang/")?.strip_suffix("/core.js")?
            ))
        })
        .collect();
    tags.sort();
    format!("[{}]", tags.join(","))
}

/// Whether the path can only lead downwards, which matters where files come from disk.
fn is_plain_path(path: &str) -> bool {
    path.split('/').all(|name| {
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    })
}

fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn extension(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

fn media_type(path: &str) -> &'static str {
    match extension(path) {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        // A module is always read as UTF-8, and any other script as its page is.
        "js" => "text/javascript",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use flate2::read::GzDecoder;

    use super::*;

    #[test]
    fn every_file_is_served_with_a_known_type_and_unpacks_to_itself() {
        for path in Public::iter() {
            let file = file(&path).unwrap_or_else(|| panic!("{path} is not served"));
            assert_ne!(file.media_type, "application/octet-stream", "{path}");
            let mut unpacked = Vec::new();
            GzDecoder::new(&file.gzip[..])
                .read_to_end(&mut unpacked)
                .unwrap();
            assert_eq!(unpacked, file.plain, "{path}");
        }
    }

    #[test]
    fn a_page_under_a_prefix_links_there_and_is_packed_once() {
        let [first, again] = [(); 2].map(|()| file_under("/club", "embed.html").unwrap());
        assert!(
            str::from_utf8(&first.plain)
                .unwrap()
                .contains("=\"/club/app/")
        );
        assert_eq!(first.gzip.as_ptr(), again.gzip.as_ptr());
        assert_ne!(first.etag, file("embed.html").unwrap().etag);
    }

    #[test]
    fn the_languages_are_listed_by_their_folders() {
        let list = String::from_utf8(file("languages.json").unwrap().plain.to_vec()).unwrap();
        assert!(list.contains(r#""zh-Hans","zh-Hant""#), "{list}");
    }

    #[test]
    fn nothing_outside_the_folder_is_served() {
        let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/public/index.html");
        for path in [
            "",
            "../Cargo.toml",
            "..\\Cargo.toml",
            "../public/index.html",
            absolute,
        ] {
            assert!(file(path).is_none(), "{path}");
        }
    }
}
