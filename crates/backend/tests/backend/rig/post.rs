//! An SMTP server that keeps what it is sent.

use std::net::Ipv4Addr;

use matchlock_backend::Mailer;
use tokio::io::{self, AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::Rig;

pub struct Post(UnboundedReceiver<String>);

impl Post {
    /// Has the backend send its mail here.
    pub async fn open(rig: &mut Rig) -> Self {
        let (post, mailer) = Self::listen().await;
        rig.restart_with(|settings| settings.mailer = Some(mailer)).await;
        post
    }

    pub async fn listen() -> (Self, Mailer) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let mailer = Mailer::start(&format!("smtp://{}", listener.local_addr().unwrap()), "play@example.com");
        let (letters, inbox) = mpsc::unbounded_channel();
        tokio::spawn(async move { while take_letter(&listener, &letters).await.is_ok() {} });
        (Self(inbox), mailer.unwrap())
    }

    /// The code in the next letter, which must be to this address.
    pub async fn code_for(&mut self, address: &str) -> String {
        let letter = self.0.recv().await.unwrap();
        assert!(letter.contains(&format!("RCPT TO:<{address}>")), "{letter}");
        letter.lines().find_map(|line| line.strip_prefix("    ")).unwrap().to_owned()
    }
}

async fn take_letter(listener: &TcpListener, letters: &UnboundedSender<String>) -> io::Result<()> {
    let (mut stream, _) = listener.accept().await?;
    let (reader, mut writer) = stream.split();
    let (mut lines, mut letter, mut is_in_body) = (BufReader::new(reader).lines(), String::new(), false);
    writer.write_all(b"220 ready\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        letter += &format!("{line}\n");
        match line.as_str() {
            "DATA" => {
                is_in_body = true;
                writer.write_all(b"354 go on\r\n").await?;
            }
            "." => {
                is_in_body = false;
                letters.send(std::mem::take(&mut letter)).map_err(io::Error::other)?;
                writer.write_all(b"250 kept\r\n").await?;
            }
            _ if is_in_body => {}
            _ => writer.write_all(b"250 ok\r\n").await?,
        }
    }
    Ok(())
}
