//! Each line is a payload, read as every host's in turn. The input also stands in for a transcript.
#![no_main]

use todojo_core::session::Session;
use todojo_core::settings::KeepGoingSettings;
use todojo_core::view::Board;
use todojo_core::{Host, Ledger, PlanId, SessionId, Settings, Spent};
use todojo_hosts::hooks::{self, Lines, Surroundings};

struct Memory {
    ledger: Ledger,
    settings: KeepGoingSettings,
    transcript: Vec<String>,
}

impl Surroundings for Memory {
    fn keep_going(&mut self) -> &KeepGoingSettings {
        &self.settings
    }

    fn session(&mut self, id: &SessionId) -> Option<Session> {
        self.ledger.sessions.get(id).cloned()
    }

    fn lines(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter())
    }

    fn lines_backwards(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter().rev())
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let settings = KeepGoingSettings { enabled: true, ..KeepGoingSettings::default() };
    let transcript = String::from_utf8_lossy(input).lines().map(String::from).collect();
    let mut memory = Memory { ledger: Ledger::default(), settings, transcript };
    for (payload, host) in input.split(|byte| *byte == b'\n').flat_map(|line| Host::KNOWN.map(|host| (line, host))) {
        for report in hooks::read(host, payload, &mut memory).unwrap_or_default().reports {
            let ledger = &mut memory.ledger;
            ledger.spare_id = PlanId(format!("p{}", ledger.revisions.len()));
            ledger.now.wall += 1000;
            ledger.now.steady += 1000;
            ledger.settle();
            ledger.report(&report, &[], &memory.settings);
        }
    }
    let now = memory.ledger.now.wall;
    assert!(memory.ledger.plans.values().all(|plan| (0..=now).contains(&plan.total(Spent::Work).at(now))));
    Board::new(&memory.ledger, 0, &Settings::default());
});
