//! What the extension asks of the store.

use serde_json::{Value, json};
use todojo_core::api::Request;
use todojo_core::plan::PlanStatus;
use todojo_core::session::{Branch, Event, Report};
use todojo_core::tools::Dialect;
use todojo_core::{Edit, Refusal, SessionId};

use super::{PiView, Viewport};
use crate::hooks::HookStore;

/// What the extension needs when it loads. `args` are the server's further arguments.
pub fn setup(store: &mut dyn HookStore, args: &[String]) -> Result<Value, Refusal> {
    let dialect = args.iter().find_map(|word| word.trim_start_matches("--tools=").parse::<Dialect>().ok());
    let (doorbell, settings) = (store.doorbell()?, &store.settings().pi);
    Ok(json!({
        // Pi drops the instructions of a server whose tools it declares up front, so the extension adds them.
        "instructions": dialect.unwrap_or_default().instructions(),
        "toggleShortcut": settings.toggle_shortcut,
        "clearShortcut": settings.clear_shortcut,
        "doorbell": doorbell,
    }))
}

pub fn view(store: &mut dyn HookStore, session: &SessionId, viewport: &Viewport) -> Result<PiView, Refusal> {
    let records = store.records(session)?;
    Ok(PiView::new(viewport, records.current_plan(session), &store.settings().pi, records.now.wall))
}

/// Moves the session's plan to history.
pub fn clear(store: &mut dyn HookStore, session: &SessionId, only_finished: bool) -> Result<(), Refusal> {
    let records = store.records(session)?;
    let Some(plan) = records.current_plan(session) else { return Ok(()) };
    let finished = plan.status == PlanStatus::Completed;
    if finished || !only_finished {
        store.request(Request::Edit { plan: plan.id.clone(), edit: Edit::Clear })?;
    }
    // An unfinished plan stays attached to the session, so that its agent is told that it was cleared.
    if finished {
        store
            .report(&Report { branch: Some(Branch::Empty), ..Report::new(session.clone(), Event::Noted) })?;
    }
    Ok(())
}
