//! Each line is a payload, read as every host's in turn. The input also stands in for a transcript.
#![no_main]

use todojo_core::session::Session;
use todojo_core::settings::KeepGoingSettings;
use todojo_core::view::Board;
use todojo_core::{Now, PlanId, Records, SessionId, Settings, Spent};
use todojo_hosts::HOSTS;
use todojo_hosts::hooks::{self, HookContext, Lines};

struct Memory {
    records: Records,
    settings: Settings,
    transcript: Vec<String>,
}

impl HookContext for Memory {
    fn settings(&mut self) -> &Settings {
        &self.settings
    }

    fn session(&mut self, id: &SessionId) -> Option<Session> {
        self.records.sessions.get(id).cloned()
    }

    fn lines(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter())
    }

    fn lines_backwards(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter().rev())
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let keep_going = KeepGoingSettings { enabled: true, ..KeepGoingSettings::default() };
    let settings = Settings { keep_going, ..Settings::default() };
    let transcript = String::from_utf8_lossy(input).lines().map(String::from).collect();
    let mut memory =
        Memory { records: Records::new(Now::default(), todojo_hosts::capabilities), settings, transcript };
    for (payload, host) in
        input.split(|byte| *byte == b'\n').flat_map(|line| HOSTS.iter().map(move |host| (line, host)))
    {
        for report in hooks::parse(host, payload, &mut memory).unwrap_or_default().reports {
            let records = &mut memory.records;
            records.new_plan_id = Some(PlanId(format!("p{}", records.new_revisions.len())));
            records.now.wall += 1000;
            records.now.steady += 1000;
            records.settle();
            records.report(&report, &memory.settings.keep_going);
        }
    }
    let now = memory.records.now.wall;
    assert!(memory.records.plans.values().all(|plan| (0..=now).contains(&plan.total(Spent::Work).at(now))));
    Board::new(&memory.records, 0, &Settings::default());
});
