//! The app, the maps and the sprites, from disk. What compresses is compressed once for each version of the file.

use std::{
    collections::HashMap,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use parking_lot::Mutex;
use warp::{
    Filter, Reply,
    filters::BoxedFilter,
    http::{HeaderValue, StatusCode, header},
    reply::Response,
};

use crate::Config;

const COMPRESSIBLE: [&str; 6] = ["html", "js", "css", "json", "wasm", "svg"];

#[derive(Default)]
struct Compressed(Mutex<HashMap<PathBuf, (SystemTime, Bytes)>>);

impl Compressed {
    fn get(&self, path: &Path) -> std::io::Result<Bytes> {
        let (mut cache, modified) = (self.0.lock(), path.metadata()?.modified()?);
        if let Some((_, bytes)) = cache.get(path).filter(|(version, _)| *version == modified) {
            return Ok(bytes.clone());
        }
        let mut bytes = vec![];
        GzEncoder::new(std::fs::File::open(path)?, Compression::default()).read_to_end(&mut bytes)?;
        let bytes = Bytes::from(bytes);
        cache.insert(path.into(), (modified, bytes.clone()));
        Ok(bytes)
    }
}

pub fn routes(config: &Config) -> BoxedFilter<(Response,)> {
    let content =
        |folder| warp::path("content").and(warp::path(folder)).and(warp::fs::dir(config.content_dir.join(folder)));
    let files = content("maps").or(content("sprites")).unify().or(warp::fs::dir(config.app_dir.clone())).unify();
    let (cache, hashed) = (Arc::new(Compressed::default()), config.app_dir.join("assets"));
    let serve = move |file: warp::fs::File, encodings: Option<String>| {
        let (cache, path) = (cache.clone(), file.path().to_owned());
        // Vite names what it bundles by its content.
        let freshness = if path.starts_with(&hashed) { "public, max-age=31536000, immutable" } else { "no-cache" };
        async move {
            let mut response = file.into_response();
            response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(freshness));
            response.headers_mut().insert(header::VARY, HeaderValue::from_static("accept-encoding"));
            let compresses =
                path.extension().is_some_and(|extension| COMPRESSIBLE.iter().any(|known| extension == *known));
            if compresses
                && response.status() == StatusCode::OK
                && encodings.is_some_and(|encodings| encodings.contains("gzip"))
                && let Ok(Ok(bytes)) = tokio::task::spawn_blocking(move || cache.get(&path)).await
            {
                response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
                response.headers_mut().insert(header::CONTENT_LENGTH, bytes.len().into());
                *response.body_mut() = bytes.into();
            }
            response
        }
    };
    files.and(warp::header::optional("accept-encoding")).then(serve).boxed()
}
