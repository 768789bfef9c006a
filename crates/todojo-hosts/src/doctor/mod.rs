//! What the checks of `todojo doctor` are made of, both the general ones and those of one host.

mod rpc;

use todojo_core::view::Finding;

pub use rpc::{RpcProcess, client_info};

pub fn passed(text: impl Into<String>) -> Finding {
    Finding { ok: true, text: text.into(), fix: None }
}

pub fn failed(text: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { ok: false, text: text.into(), fix: Some(fix.into()) }
}
