//! A loopback port that stays the same while the server behind it is restarted, and that can lose that server's answers.

use std::{
    io,
    net::Ipv4Addr,
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

#[derive(Clone, Copy, Default)]
struct Way {
    /// None while the server is down, since its port may then become another's.
    server: Option<u16>,
    last_words: Option<&'static str>,
}

pub struct Door {
    pub port: u16,
    way: Arc<Mutex<Way>>,
    _porter: AbortOnDropHandle<()>,
}

async fn pass(mut client: TcpStream, way: Arc<Mutex<Way>>) -> io::Result<()> {
    let Some(port) = way.lock().unwrap().server else { return Ok(()) };
    let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let (mut asked, mut answered) = (vec![0; 16 << 10], vec![0; 16 << 10]);
    loop {
        tokio::select! {
            length = client.read(&mut asked) => {
                let request = &asked[..length?];
                server.write_all(request).await?;
                let last_words = way.lock().unwrap().last_words;
                if request.is_empty() || last_words.is_some_and(|it| String::from_utf8_lossy(request).contains(it)) {
                    return Ok(());
                }
            }
            length = server.read(&mut answered) => match length? {
                0 => return Ok(()),
                length => client.write_all(&answered[..length]).await?,
            }
        }
    }
}

impl Door {
    pub async fn new() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let (port, way) = (listener.local_addr().unwrap().port(), Arc::<Mutex<Way>>::default());
        let shared = way.clone();
        let porter = tokio::spawn(async move {
            let mut passing = JoinSet::new();
            loop {
                tokio::select! {
                    Ok((client, _)) = listener.accept() => drop(passing.spawn(pass(client, shared.clone()))),
                    Some(_ended) = passing.join_next() => {}
                }
            }
        });
        Self { port, way, _porter: AbortOnDropHandle::new(porter) }
    }

    /// Leads new connections to the server at a URL. Returns that URL as it is through the door.
    pub fn open(&self, url: &str) -> String {
        let mut url = reqwest::Url::parse(url).unwrap();
        self.way.lock().unwrap().server = url.port();
        url.set_port(Some(self.port)).unwrap();
        url.into()
    }

    /// Turns new connections away.
    pub fn shut(&self) {
        self.way.lock().unwrap().server = None;
    }

    /// While set, a request that holds these words arrives, and its connection is cut before the answer.
    pub fn cut_after(&self, last_words: Option<&'static str>) {
        self.way.lock().unwrap().last_words = last_words;
    }
}
