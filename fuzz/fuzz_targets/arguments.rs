//! Each line is a tool's name, a space and its arguments. The calls run on one ledger.
#![no_main]

use todojo_core::plan::Status;
use todojo_core::tools::{Dialect, read_arguments};
use todojo_core::view::Board;
use todojo_core::{Call, Caller, Ledger, PlanId, Settings};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut ledger = Ledger::default();
    for (nth, line) in input.lines().enumerate() {
        let (tool, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let arguments = read_arguments(arguments).unwrap_or_else(|_| arguments.into());
        let dialect = match tool {
            "manage_todo_list" => Dialect::Copilot,
            "pi_todo" => Dialect::PiTodo,
            "todo" => Dialect::Todo,
            _ => Dialect::Todojo,
        };
        let Ok(call) = dialect.parse(tool, arguments) else { continue };
        let mut changed = Ledger { spare_id: PlanId(format!("p{nth}")), ..ledger.clone() };
        if let Ok(reply) = changed.call(&Caller::default(), &call) {
            let is_listing = matches!(call, Call::Get { .. } | Call::ReadList(_));
            assert!(is_listing || (reply.len() < 500 && !reply.contains(char::is_control)), "{reply}");
            ledger = changed;
        }
    }
    for plan in ledger.plans.values() {
        assert!(!plan.tasks.is_empty() && plan.tasks.len() == plan.last_number as usize);
        assert!(plan.count(Status::Active) <= 1 || plan.traits.parallel);
    }
    Board::new(&ledger, 0, &Settings::default());
});
