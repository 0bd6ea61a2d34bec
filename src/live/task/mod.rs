//! The task that owns a room while it is in memory. It takes one message at a time.

mod computer;

use std::{net::IpAddr, sync::Arc};

use tokio::{sync::mpsc, time::Instant};

use self::computer::Computer;
use super::{
    audience::{Audience, GuestId, Settings},
    inbox::{Arrival, Inbox, Message, Visit},
    pace::{Backoff, Pacer},
};
use crate::{
    cost::{self, Ledger, Payer},
    game::{BySeat, Seat},
    metrics::{Counted, METRICS},
    protocol::{ChatLine, ClientMessage, Error, ErrorCode, ServerMessage},
    room::{Command, NextRoom, Room, RoomStore},
    room_id::RoomId,
    sets::Sets,
    store::{Notice, Presence, Store, Update},
    time::{Millis, now},
    workers::Workers,
};

/// What all live rooms share.
pub struct Services {
    pub store: Arc<Store>,
    pub rooms: Arc<RoomStore>,
    pub sets: Arc<Sets>,
    pub workers: Workers,
    pub ledger: Arc<dyn Ledger>,
    pub settings: Settings,
}

impl Services {
    fn payer(&self, address: Option<IpAddr>) -> Option<Payer> {
        address.map(|address| Payer { ledger: self.ledger.clone(), address })
    }
}

struct LiveRoom {
    services: Arc<Services>,
    inbox: Inbox,
    room: Room,
    audience: Audience,
    /// What the other nodes were last told of this one's sockets.
    announced: Presence,
    presence_reports: Pacer,
    retries: Backoff,
    computer: Computer,
    /// The last listed entry and the chat read, when each seat last said `seen`.
    seen: BySeat<(u32, u32)>,
}

pub async fn run(
    services: Arc<Services>,
    id: RoomId,
    inbox: Inbox,
    mut messages: mpsc::Receiver<Message>,
) {
    let _counted = Counted::by(&METRICS.rooms);
    // The socket that woke the room hears of it if the room cannot be loaded.
    let Some(first) = messages.recv().await else { return };
    let waker = if let Message::Enter(arrival) = &first { Some(arrival.address) } else { None };
    match Box::pin(cost::paid_by(services.payer(waker), LiveRoom::load(services, id, inbox))).await
    {
        Ok(mut live) => live.serve(first, &mut messages).await,
        Err(error) => turn_away(first, &mut messages, &error),
    }
}

fn turn_away(first: Message, messages: &mut mpsc::Receiver<Message>, error: &Error) {
    for message in [first].into_iter().chain(std::iter::from_fn(|| messages.try_recv().ok())) {
        if let Message::Enter(arrival) = message {
            let _ = arrival.admitted.send(Err(error.clone()));
        }
    }
}

/// Whether the room cannot go on.
fn is_fatal(error: &Error) -> bool {
    use ErrorCode::{Internal, RoomDamaged, RoomNotFound, ServerOutdated};
    matches!(error.code, RoomNotFound | RoomDamaged | ServerOutdated | Internal)
}

impl LiveRoom {
    async fn load(services: Arc<Services>, id: RoomId, inbox: Inbox) -> Result<Box<Self>, Error> {
        let mut live = Box::new(Self {
            inbox,
            room: services.rooms.load_with_holders(id).await?,
            audience: Audience::new(services.settings),
            services,
            announced: Presence::default(),
            presence_reports: Pacer::default(),
            retries: Backoff::default(),
            computer: Computer::default(),
            seen: BySeat::default(),
        });
        live.read_presence().await?;
        Ok(live)
    }

    /// Runs until nobody is connected.
    async fn serve(&mut self, first: Message, messages: &mut mpsc::Receiver<Message>) {
        let (mut next, mut is_fresh) = (Some(first), true);
        while let Some(message) = next {
            let payer = self.services.payer(self.address_to_bill(&message));
            let handling = self.handle(message, std::mem::take(&mut is_fresh));
            let mut outcome = cost::paid_by(payer, handling).await;
            if outcome.is_ok() {
                outcome = self.note_arrivals().await;
            }
            match outcome {
                Err(error) if is_fatal(&error) => return self.audience.dismiss_all(error.code),
                Err(_) => self.retry_later(),
                Ok(()) => {}
            }
            self.share_presence();
            self.think();
            if self.audience.is_empty() && messages.is_empty() {
                return;
            }
            next = messages.recv().await;
        }
    }

    fn address_to_bill(&self, message: &Message) -> Option<IpAddr> {
        match message {
            // These are paid for beforehand, since they can be refused.
            Message::Say(_, ClientMessage::Chat { .. } | ClientMessage::Undo { .. }) => None,
            Message::Say(guest, _) => self.audience.guest(*guest).map(|guest| guest.address),
            Message::Enter(arrival) => Some(arrival.address),
            Message::PlanReady { .. } => self.audience.address(),
            _ => None,
        }
    }

    /// An error is the room's own: a guest's has been sent to the guest. A room `is_fresh` if it was
    /// loaded after the message was sent.
    async fn handle(&mut self, message: Message, is_fresh: bool) -> Result<(), Error> {
        match message {
            Message::Enter(arrival) => Box::pin(self.admit(*arrival, is_fresh)).await?,
            Message::Say(guest, message) => {
                let id = message.chat_id();
                match self.answer(guest, message).await {
                    Err(error) if !is_fatal(&error) => self.audience.refuse(guest, error.about(id)),
                    outcome => return outcome,
                }
            }
            Message::Leave(guest) => self.audience.remove(guest),
            Message::PlanReady { seq, plan, hint } => self.carry_out(seq, plan, hint).await?,
            Message::Notice(Notice::Appended(_, number)) if number < self.room.length => {}
            Message::Notice(Notice::Appended(..)) => self.catch_up().await?,
            Message::Notice(Notice::Changed(_)) => self.refresh().await?,
            Message::Notice(Notice::Presence(_)) => self.read_presence().await?,
            // The retry that is on its way will read everything.
            Message::Notice(Notice::Missed) if self.retries.is_waiting => {}
            Message::Notice(Notice::Missed) | Message::Retry => {
                self.retries.is_waiting = false;
                self.refresh().await?;
                self.read_presence().await?;
                if self.computer_to_move().is_none() {
                    self.retries.succeed();
                }
            }
            Message::ReportPresence => self.presence_reports.is_waiting = false,
            Message::Count(reply) => drop(reply.send(self.audience.here())),
        }
        Ok(())
    }

    async fn admit(&mut self, arrival: Arrival, is_fresh: bool) -> Result<(), Error> {
        let Arrival { token, wants, address, admitted } = arrival;
        let visit = async {
            // The guest may know, from another node or a request, what the room has yet to hear of.
            if !is_fresh {
                self.refresh().await?;
            }
            let (guest, outbox) = self.audience.admit(&self.room, token, wants, address)?;
            cost::replayed(self.room.history.played().len());
            Ok(Visit { room: self.inbox.clone(), guest, outbox })
        };
        let visit = visit.await;
        let fault = visit.as_ref().err().filter(|error| is_fatal(error)).cloned();
        let _ = admitted.send(visit);
        fault.map_or(Ok(()), Err)
    }

    async fn answer(&mut self, guest: GuestId, message: ClientMessage) -> Result<(), Error> {
        use ClientMessage as M;
        // A guest who has been let go may still have messages on their way.
        let Some(sender) = self.audience.guest(guest) else { return Ok(()) };
        let seat = match (sender.seat, &message) {
            (Some(seat), _) => seat,
            (None, M::Seen { .. }) => return Ok(()),
            (None, M::Learning) => {
                self.audience.note_learner(&self.room, guest);
                return Ok(());
            }
            (None, _) => return Err(ErrorCode::NotAPlayer.into()),
        };
        let may_be_ahead = match message {
            M::Act { seq, .. } | M::Undo { seq } | M::Hint { seq } => seq > self.room.seq,
            M::Seen { .. } => false,
            _ => true,
        };
        if may_be_ahead && self.services.store.is_shared() {
            Box::pin(self.refresh()).await?;
            // Another node may have revoked this guest's token.
            if self.audience.guest(guest).is_none() {
                return Ok(());
            }
        }
        if self.room.awaited().is_some() {
            Box::pin(self.execute(&Command::Arrive { seat })).await?;
        }
        let command = match message {
            M::Act { seq, action } => Command::Act { seat, seq, action },
            M::Undo { seq } => Command::Undo { seat, seq },
            M::Resign => Command::Resign { seat },
            M::ClaimTime => {
                // The claim may be the first that anybody hears of an outage.
                if let Some(due_at) = self.services.store.clock_check(self.room.id).await? {
                    Box::pin(self.execute(&Command::CheckClock { due_at })).await?;
                }
                Command::ClaimTime { seat }
            }
            M::Chat { text, id } => Command::Chat { seat, text, id },
            M::Rematch { same_deal, set } => Command::Rematch {
                seat,
                same_deal: same_deal == Some(true),
                set: match set {
                    Some(name) => Some(Box::pin(self.services.sets.choose(Some(&name))).await?),
                    None => None,
                },
                next: NextRoom::random(self.audience.is_online(seat.rival())),
            },
            M::CancelRematch => Command::CancelRematch { seat },
            M::Hint { seq } => return self.ask_for_hint(guest, seat, seq),
            M::Seen { read } => return self.mark_seen(seat, read).await,
            M::Hello { .. } | M::Learning | M::Ping => return Err(ErrorCode::BadMessage.into()),
        };
        if !self.execute(&command).await? {
            self.confirm(guest, command);
        }
        Ok(())
    }

    /// The clock waits for no player who is looking.
    async fn note_arrivals(&mut self) -> Result<(), Error> {
        while let Some(seat) = self.room.awaited().filter(|&seat| self.audience.is_looking(seat)) {
            Box::pin(self.execute(&Command::Arrive { seat })).await?;
        }
        Ok(())
    }

    /// Answers a command that had been carried out already.
    fn confirm(&mut self, guest: GuestId, command: Command) {
        let Command::Chat { seat, text, id: Some(id) } = command else {
            return self.audience.repeat_room(&self.room, guest);
        };
        let line = self.room.chat.find(seat, &id).cloned();
        let line = line.unwrap_or(ChatLine { seat, text, at: now(), id: Some(id) });
        self.audience.reply(guest, &ServerMessage::Chat(&line));
    }

    async fn mark_seen(&mut self, seat: Seat, read: Option<Millis>) -> Result<(), Error> {
        let (room, rival) = (&mut self.room, seat.rival());
        let chat_read = read.map_or(0, |at| room.chat.sent_by(rival, at)).max(room.chat_read(seat));
        let seen = (room.last_listed, chat_read);
        if self.seen[seat] == seen || room.holders_of(seat).next().is_none() {
            return Ok(());
        }
        let is_settled = room.is_settled() && chat_read == room.chat.sent[rival];
        let settled_at = if is_settled { room.length } else { 0 };
        let update = Update::Seen { room: room.id, seat, chat_read, settled_at };
        // `seen` has no answer. If it is lost, the worst is a needless alert.
        if self.services.store.update(vec![update]).await.is_ok() {
            self.seen[seat] = seen;
            let holders = room.holders.iter_mut().filter(|holder| holder.seat == seat);
            holders.for_each(|holder| holder.chat_read = chat_read);
        }
        Ok(())
    }

    async fn execute(&mut self, command: &Command) -> Result<bool, Error> {
        let Self { services, room, audience, .. } = self;
        let mut report = |room: &_, before: &_, change: &_| audience.report(room, before, change);
        services.rooms.execute(room, command, &mut report).await
    }

    /// Follows what has happened to the log.
    async fn catch_up(&mut self) -> Result<(), Error> {
        let Self { services, room, audience, .. } = self;
        let mut report = |room: &_, before: &_, change: &_| audience.report(room, before, change);
        Box::pin(services.rooms.catch_up(room, &mut report)).await.map(drop)
    }

    /// Follows what has happened to the log and to the seats.
    async fn refresh(&mut self) -> Result<(), Error> {
        self.catch_up().await?;
        self.services.rooms.read_holders(&mut self.room).await?;
        self.audience.dismiss_revoked(&self.room);
        Ok(())
    }

    /// Arranges another try at what the database has just kept the room from doing.
    fn retry_later(&mut self) {
        if let Some(pause) = self.retries.fail() {
            self.inbox.post_after(pause, Message::Retry);
        }
    }

    async fn read_presence(&mut self) -> Result<(), Error> {
        let elsewhere = self.services.store.presence_elsewhere(self.room.id).await;
        self.audience.elsewhere = elsewhere.map_err(|_| ErrorCode::StorageUnavailable)?;
        Ok(())
    }

    fn share_presence(&mut self) {
        if self.presence_reports.is_waiting {
            return;
        }
        if self.audience.has_presence_to_report() {
            if !self.presence_reports.allows(Instant::now()) {
                self.presence_reports.is_waiting = true;
                return self.inbox.post_after(Pacer::INTERVAL, Message::ReportPresence);
            }
            self.audience.report_presence(&self.room);
        }
        self.announce(self.audience.here());
    }

    fn announce(&mut self, here: Presence) {
        if std::mem::replace(&mut self.announced, here) != here {
            self.services.store.announce(self.room.id, here);
        }
    }
}

impl Drop for LiveRoom {
    fn drop(&mut self) {
        self.announce(Presence::default());
    }
}
