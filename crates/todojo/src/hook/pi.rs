//! Carries out the requests of Pi's extension, and gives it the lines to draw.

use serde_json::{Value, json};
use todojo_core::plan::PlanStatus;
use todojo_core::session::{Branch, Event, Report};
use todojo_core::view::Action;
use todojo_core::{Edit, Refusal};
use todojo_hosts::hooks::pi::{self, Request, Screen, View};
use todojo_store::Store;
use todojo_store::doorbell::Listener;

use super::surroundings::Machine;

pub fn serve(screen: &Screen, machine: &mut Machine, answer: &mut Value) -> Result<(), Refusal> {
    let settings = machine.settings().pi.clone();
    let store = machine.store()?;
    match screen.request {
        Request::Load(dialect) => {
            // The doorbell rings only where somebody has listened.
            drop(Listener::new(store.paths()));
            answer["setup"] = pi::setup(dialect, &settings, &store.paths().run().to_string_lossy());
            return Ok(());
        }
        Request::Clear | Request::ClearFinished => clear(screen, store)?,
        Request::Refresh => {}
    }
    let ledger = store.session(&screen.session)?;
    answer["view"] =
        json!(View::new(screen, ledger.current_plan(&screen.session), &settings, ledger.now.wall));
    Ok(())
}

fn clear(screen: &Screen, store: &mut Store) -> Result<(), Refusal> {
    let ledger = store.session(&screen.session)?;
    let Some(plan) = ledger.current_plan(&screen.session) else { return Ok(()) };
    let finished = plan.status == PlanStatus::Completed;
    if finished || screen.request == Request::Clear {
        store.act(&Action::Edit { plan: plan.id.clone(), edit: Edit::Clear })?;
    }
    // An unfinished plan stays the session's, so that its agent is told.
    if finished {
        let let_go =
            Report { branch: Some(Branch::Empty), ..Report::new(screen.session.clone(), Event::Noted) };
        store.report(&let_go, &Default::default())?;
    }
    Ok(())
}
