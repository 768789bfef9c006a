//! Each line is a tool's name, a space and its arguments. The calls run on one set of records.
#![no_main]

use todojo_core::plan::Status;
use todojo_core::tools::Dialect;
use todojo_core::view::Board;
use todojo_core::{Call, CallOutcome, Caller, Now, PlanId, Records, Settings};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut records = Records::new(Now::default(), todojo_hosts::capabilities);
    for (nth, line) in input.lines().enumerate() {
        let (tool, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let arguments = serde_json::from_str(arguments).unwrap_or_else(|_| arguments.into());
        let dialect = match tool {
            "manage_todo_list" => Dialect::Copilot,
            "pi_todo" => Dialect::PiTodo,
            "todo" => Dialect::Todo,
            _ => Dialect::Todojo,
        };
        let Ok(call) = dialect.parse(tool, arguments) else { continue };
        let mut changed = Records { new_plan_id: Some(PlanId(format!("p{nth}"))), ..records.clone() };
        if let Ok(CallOutcome { text: reply, .. }) = changed.call(&Caller::default(), &call) {
            let is_listing = matches!(call, Call::Get { .. } | Call::ReadList(_));
            assert!(is_listing || (reply.len() < 500 && !reply.contains(char::is_control)), "{reply}");
            records = changed;
        }
    }
    for plan in records.plans.values() {
        assert!(!plan.tasks.is_empty() && plan.tasks.len() == plan.last_number as usize);
        assert!(plan.count(Status::Active) <= 1 || plan.flags.parallel);
    }
    Board::new(&records, 0, &Settings::default());
});
