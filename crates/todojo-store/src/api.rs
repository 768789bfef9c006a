//! The one handler of the API for people. The windows, the commands, the card and `todojo serve` all call it.

use serde_json::Value;
use todojo_core::api::{Request, Response};
use todojo_core::settings::millis;
use todojo_core::view::{Board, Overview, PlanDetail, Row, Summary};
use todojo_core::{Code, Edit, MINUTE, PlanId, Records, Refusal, SessionId, Settings, export, text};

use crate::config::{self, Config};
use crate::failure::Result;
use crate::load::Need;
use crate::store::Transaction;
use crate::{Store, history, sql};

const MARK_SEEN: &str = "UPDATE plans SET unseen_since = NULL WHERE unseen_since IS NOT NULL";

impl Store {
    pub fn handle(&mut self, request: Request) -> Result<Response, Refusal> {
        Ok(match request {
            Request::Overview => {
                let Config { settings, problems } = config::load(self.paths());
                let (board, change) = self.read(|tx| Ok((board(tx, &settings)?, tx.counter)))?;
                Overview { board, error: None, change, settings, problems }.into()
            }
            Request::Detail { plan } => {
                let records = self.view(Need::Plan(&plan))?;
                PlanDetail::new(&records, records.plan(&plan)?, &self.settings()).into()
            }
            Request::Events { plan } => self.read(|tx| history::events(tx, &plan))?.into(),
            Request::Search { query, before, limit } => {
                let found = self.read(|tx| history::search(tx, &query, before.as_ref(), limit))?;
                Response::Summaries(found.plans().map(Summary::new).collect())
            }
            Request::List { query, limit } => {
                let found = self.read(|tx| history::search(tx, &query, None, limit))?;
                Response::Json(found.plans().map(|plan| export::summary(&found.records, plan)).collect())
            }
            Request::Export { plan, format } => {
                let records = self.view(Need::Plan(&plan))?;
                export::render(&records, records.plan(&plan)?, format).into()
            }
            Request::Feed { after, limit } => {
                Response::Json(self.read(|tx| history::feed(tx, after, limit))?.into())
            }
            Request::FindSession { id } => self.find_session(&id)?.into(),
            Request::SessionRow { session } => {
                Row::of_session(&self.view(Need::Session(&session))?, &session, &self.settings()).into()
            }
            Request::Edit { plan, edit } => {
                let mut needs = vec![Need::Plan(&plan)];
                if let Edit::Undo { version } = edit {
                    needs.push(Need::History(&plan, version));
                }
                self.write(&needs, |records| records.edit(&plan, &edit))?.into()
            }
            Request::Fork { plan, at } => {
                let needs = [Need::Plan(&plan), Need::History(&plan, 0), Need::NewPlan];
                self.write(&needs, |records| records.fork(&plan, at))?.into()
            }
            Request::Delete { plan } => {
                self.write(&[Need::Plan(&plan)], |records| records.delete(&plan))?;
                self.scrub(&plan)?.into()
            }
            Request::Dismiss { session, plan } => {
                let needs: Vec<_> = plan.iter().map(Need::Plan).chain([Need::Session(&session)]).collect();
                self.write(&needs, |records| records.dismiss(&session, plan.as_ref()))?.into()
            }
            Request::Seen { plan: Some(PlanId(id)) } => {
                self.write_in_bulk(&format!("{MARK_SEEN} AND id = ?"), [id])?.into()
            }
            Request::Seen { plan: None } => self.write_in_bulk(MARK_SEEN, [])?.into(),
            Request::KeepGoing { session, on } => {
                self.write(&[Need::Session(&session)], |records| records.set_keep_going(&session, on))?.into()
            }
            Request::CancelNudge { session } => {
                self.write(&[Need::Session(&session)], |records| records.cancel_nudge(&session))?.into()
            }
            Request::SetSetting { key, value } => {
                config::set(self.paths(), &key, &value)?;
                // Off is off for everyone. On leaves a session that was stopped by name as it is.
                if key == "keep_going.enabled" && value == Value::Bool(false) {
                    self.write(&[Need::KeptGoing], Records::drop_choices_to_keep_going)?;
                }
                Response::Done(())
            }
        })
    }

    /// As `handle`, for a caller that knows which response its request gets.
    pub fn ask<T: TryFrom<Response>>(&mut self, request: Request) -> Result<T, Refusal> {
        let unexpected = |_| Refusal::new(Code::Unavailable, "The response does not fit the request.");
        self.handle(request)?.try_into().map_err(unexpected)
    }

    fn view(&mut self, need: Need) -> Result<Records, Refusal> {
        self.read(|tx| tx.view(&[need]))
    }

    fn settings(&self) -> Settings {
        config::load(self.paths()).settings
    }

    fn find_session(&mut self, id: &str) -> Result<SessionId, Refusal> {
        let query = "SELECT key FROM sessions WHERE id = ?1 OR key = ?1 ORDER BY key";
        match &self.read(|tx| sql::column::<String>(tx.db, query, [id]))?[..] {
            [only] => Ok(SessionId::from_key(only)),
            [] => {
                Err(Refusal::new(Code::NotFound, format!("There is no session \"{}\".", text::clip(id, 80))))
            }
            several => Err(Refusal::new(Code::Ambiguous, format!("That could be {}.", several.join(" or ")))),
        }
    }

    /// A deleted plan's text stays in the WAL, and in the file, until the WAL is written back and emptied.
    fn scrub(&mut self, id: &PlanId) -> Result<(), Refusal> {
        self.with_database(|database, _| {
            let _turn = database.await_turn()?;
            if database.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
                let message = format!(
                    "Plan {id} is deleted, but its text stays in the file until another program stops reading it."
                );
                return Err(Refusal::new(Code::Unavailable, message).into());
            }
            Ok(())
        })
    }
}

/// Besides the live sessions it holds the newest 50 unfinished plans, and those that have just finished.
fn board(tx: &Transaction, settings: &Settings) -> Result<Board> {
    let unfinished = "SELECT id FROM plans WHERE status = 'active' AND NOT dismissed AND session IS NOT NULL
                      ORDER BY seq DESC LIMIT 50";
    let finished = "SELECT id FROM plans WHERE unseen_since > ? ORDER BY unseen_since DESC LIMIT 50";
    let unseen = "SELECT count(*) FROM (SELECT 1 FROM plans WHERE unseen_since IS NOT NULL LIMIT 100)";
    let recently = tx.now.wall - millis(settings.window.hide_delay_seconds).max(MINUTE);
    let ids = [sql::column(tx.db, unfinished, [])?, sql::column(tx.db, finished, [recently])?];
    let plans: Vec<_> = ids.into_iter().flatten().map(PlanId).collect();
    let needs: Vec<_> = plans.iter().map(Need::Plan).chain([Need::LiveSessions]).collect();
    Ok(Board::new(&tx.view(&needs)?, sql::column(tx.db, unseen, [])?[0], settings))
}
