//! Times whole processes, one JSON request and one answer a line. Node takes longer to start a
//! process than these take to run, and that would pull every ratio towards one.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    program: String,
    args: Vec<String>,
    env: HashMap<String, String>,
    cwd: String,
    /// All of its input. The clock then stops when it has exited.
    #[serde(default)]
    input: String,
    /// Texts that each draw a line in reply. The clock then stops at the last reply.
    #[serde(default)]
    turns: Vec<String>,
}

fn time(request: &Request) -> anyhow::Result<Value> {
    let mut command = Command::new(&request.program);
    command.args(&request.args).env_clear().envs(&request.env).current_dir(&request.cwd);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

    let began = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot start {}", request.program))?;
    let mut input = child.stdin.take().context("no input")?;
    if request.turns.is_empty() {
        input.write_all(request.input.as_bytes())?;
        drop(input);
        let output = child.wait_with_output()?;
        let ms = began.elapsed().as_secs_f64() * 1000.0;
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        return Ok(json!({"ms": ms, "ok": output.status.success(), "stdout": stdout, "stderr": stderr}));
    }

    let mut output = BufReader::new(child.stdout.take().context("no output")?);
    let mut reply = String::new();
    for turn in &request.turns {
        input.write_all(turn.as_bytes())?;
        reply.clear();
        ensure!(output.read_line(&mut reply)? > 0, "{} did not answer", request.program);
    }
    let ms = began.elapsed().as_secs_f64() * 1000.0;
    // Not every server ends with its input.
    child.kill()?;
    child.wait()?;
    Ok(json!({"ms": ms, "ok": true, "stdout": reply, "stderr": ""}))
}

fn main() -> anyhow::Result<()> {
    for line in std::io::stdin().lines() {
        let answer = time(&serde_json::from_str(&line?)?);
        println!("{}", answer.unwrap_or_else(|error| json!({"ok": false, "stderr": format!("{error:#}")})));
    }
    Ok(())
}
