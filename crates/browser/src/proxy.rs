//! A SOCKS5 proxy on loopback. Clients give it names, so every connection meets the host rule, whatever asked for it.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr},
    sync::Arc,
};

use reqwest::{Client, ClientBuilder};
use tayra_protocol::root_cause;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional},
    net::{TcpListener, TcpStream},
    sync::oneshot,
    task::{JoinHandle, JoinSet},
};

use crate::reach::Reach;

const MAX_CONNECTIONS: usize = 128;

/// Dropping it ends it.
pub(crate) struct Proxy {
    pub port: u16,
    /// It goes through the proxy.
    pub client: Client,
    is_wanted: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Proxy {
    pub async fn start(reach: &Arc<Reach>, builder: fn() -> ClientBuilder) -> Result<Self, String> {
        let failed =
            |error: &(dyn std::error::Error + 'static)| format!("Cannot set up the web tools: {}.", root_cause(error));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(|error| failed(&error))?;
        let port = listener.local_addr().map_err(|error| failed(&error))?.port();
        // A kept connection would outlive what allowed it.
        let client = reqwest::Proxy::all(format!("socks5h://127.0.0.1:{port}"))
            .and_then(|proxy| builder().proxy(proxy).pool_max_idle_per_host(0).referer(false).build())
            .map_err(|error| failed(&error))?;
        let ((is_wanted, mut unwanted), reach) = (oneshot::channel(), Arc::clone(reach));
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                tokio::select! {
                    Ok((client, _)) = listener.accept(), if connections.len() < MAX_CONNECTIONS => drop(connections.spawn(serve(client, Arc::clone(&reach)))),
                    Some(_) = connections.join_next() => {}
                    _ = &mut unwanted => return connections.shutdown().await,
                }
            }
        });
        Ok(Self { port, client, is_wanted, task })
    }

    pub async fn close(self) {
        drop(self.is_wanted);
        let _ = self.task.await;
    }
}

async fn counted(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; client.read_u8().await?.into()];
    client.read_exact(&mut bytes).await.map(|_| bytes)
}

/// RFC 1928, with no login and CONNECT alone.
async fn serve(mut client: TcpStream, reach: Arc<Reach>) -> io::Result<()> {
    client.read_u8().await?;
    counted(&mut client).await?;
    client.write_all(&[5, 0]).await?;
    let host = match client.read_u32().await?.to_be_bytes() {
        [5, 1, 0, 1] => Ipv4Addr::from(client.read_u32().await?).to_string(),
        [5, 1, 0, 3] => String::from_utf8_lossy(&counted(&mut client).await?).into(),
        [5, 1, 0, 4] => Ipv6Addr::from(client.read_u128().await?).to_string(),
        _ => return Ok(()),
    };
    let server = reach.connect(&host, client.read_u16().await?).await;
    client.write_all(&[5, if server.is_some() { 0 } else { 2 }, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    let Some(mut server) = server else { return Ok(()) };
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}
