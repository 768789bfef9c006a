//! Keeps `ui/src/types.ts` in step with the view models.

use ts_rs::{Config, TS};

use super::*;
use crate::api::{Request, Response};
use crate::export::ExportFormat;
use crate::plan::{Actor, PlanStatus, Position, TaskAction, TaskPatch};
use crate::settings::*;
use crate::{Code, Edit, Edited, HostId, PlanId, Refusal};

macro_rules! declarations {
    ($($type:ty),* $(,)?) => {{
        let config = Config::new().with_large_int("number");
        [$(format!("{}export {}\n", <$type>::docs().unwrap_or_default(), <$type>::decl(&config))),*].join("\n")
    }};
}

#[test]
fn typescript_types_are_current() {
    let declarations = declarations![
        Actor,
        AgentReport,
        Alert,
        AlertKind,
        Answer,
        Attention,
        Board,
        Code,
        Edit,
        Edited,
        EventView,
        ExportFormat,
        Finding,
        HostId,
        IntervalView,
        KeepGoingSettings,
        LocationView,
        NotificationSettings,
        Overview,
        Peek,
        Phrase,
        PiSettings,
        PlanBrief,
        PlanDetail,
        PlanId,
        PlanStatus,
        Position,
        Problem,
        Refusal,
        Request,
        Response,
        Route,
        Row,
        RowState,
        Segment,
        SessionId,
        SessionView,
        Settings,
        ShortcutSettings,
        Snapshot,
        Spent,
        State,
        Status,
        Summary,
        TaskAction,
        TaskId,
        TaskPatch,
        TaskView,
        Theme,
        Timer,
        WindowSettings,
    ];
    let expected =
        format!("// Written by `cargo test -p todojo-core` from the Rust types.\n\n{declarations}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/types.ts");
    if std::fs::read_to_string(path).ok().as_ref() != Some(&expected) {
        std::fs::write(path, expected).unwrap();
        panic!("ui/src/types.ts was out of date and has been rewritten; commit it");
    }
}
