//! Talks and listens in one public channel.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use matchlock_session::{Conversation, Server, Session};
use tokio::time::sleep;

use super::{CHANNEL, Crowd, Orders, PAUSE, sign_in};

pub type Member = (Session, Conversation);

pub async fn join(server: &Server, version: u32) -> Member {
    let mut session = sign_in(server, version).await.unwrap();
    let conversation = Conversation::open(&mut session, CHANNEL).await.unwrap();
    (session, conversation)
}

/// No two texts are the same.
pub async fn talk(crowd: Crowd, orders: Arc<Orders>, (mut session, conversation): Member) {
    for count in (1..).take_while(|_| !orders.retire.load(SeqCst)) {
        let text = format!("word {count} from {}", session.tokens().player_id);
        match conversation.say(&mut session, &text).await {
            Ok(message) => {
                let mut journal = crowd.journal();
                if journal.said.insert(message.id.parse().unwrap(), text).is_some() {
                    journal.complaints.push(format!("two messages were given the number {}", message.id));
                }
            }
            Err(error) => crowd.bear("talking", &error).await,
        }
        sleep(5 * PAUSE).await;
    }
}

pub async fn listen(crowd: Crowd, (mut session, mut conversation): Member, node: &'static str) {
    loop {
        let heard = async {
            let push = session.next_push().await?;
            conversation.hear(&mut session, &push).await
        };
        match heard.await {
            Ok(messages) => {
                let messages = messages.into_iter().map(|it| (it.id.parse().unwrap(), it.text));
                crowd.journal().heard.entry(node).or_default().extend(messages);
            }
            Err(error) => crowd.bear("listening", &error).await,
        }
    }
}
