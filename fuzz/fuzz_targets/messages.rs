//! One line as the MCP server receives it.
#![no_main]

#[path = "../../crates/todojo/src/mcp/message.rs"]
#[expect(dead_code, reason = "only the server looks at the outcome")]
mod message;

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    message::parse(line);
    message::refuse_long(line);
});
