//! Reads prompts and last messages for what they mean to continuation, and words the nudge.

use crate::plan::{Plan, Status, Task};
use crate::session::{LastWords, Prompt};
use crate::settings::KeepGoingSettings;

/// Begins every nudge, so that a host that reports it as a prompt does not pass it off as the user's.
pub const NUDGE_MARK: &str = "[ToDoJo]";

const REQUESTS: &str = "please, let me know, tell me, say the word, reply with, should i, shall i, want me to, \
    would you, could you, can you, do you, if you, once you, when you, until you, you need, \
    you'll need, you must, up to you, need your, your approval, your confirmation, \
    your permission, your decision, your input, your call, your go, waiting for, waiting on, \
    awaiting, confirm, go-ahead, bitte, veuillez, s'il vous, por favor, per favore, \
    пожалуйста";
/// As `REQUESTS`, in scripts that put no space between words.
const UNSPACED_REQUESTS: &str = "请, 請, ください, 下さい, でしょうか, 주세요";
const DOUBTS: &str = "you, your, you're, you'd, you'll, approval, approve, permission, confirmation, cannot, \
    can't, unable, blocked, paused, pausing, as requested, as asked, i need, choose, pick, \
    decide, provide, stopping here, stop here, wait";

/// Only English is read well enough to be sure that a message asks for nothing.
const NOT_ENGLISH: &str = "el, la, las, los, que, con, para, le, les, est, je, vous, und, ich, ist, der, das, \
    nicht, não, você, il, che, het, een, och, jag, się, bir, yang";

pub fn classify_prompt(prompt: &str, settings: &KeepGoingSettings) -> Prompt {
    let stop_text = settings.stop_text.trim();
    // The mark first, as a nudge quotes a title, which may hold the stop text.
    if prompt.trim_start().starts_with(NUDGE_MARK) {
        Prompt::Automatic
    } else if !stop_text.is_empty() && prompt.contains(stop_text) {
        Prompt::StopContinuation
    } else {
        Prompt::User
    }
}

/// Errs towards leaving the agent alone: a missed nudge costs a prompt, a wrong one may cost a commit.
pub fn classify_last_words(message: &str) -> LastWords {
    const TAIL: usize = 8000;
    let prose: String = outside(message, "```").lines().map(|line| outside(line, "`") + " ").collect();
    let prose =
        prose[prose.floor_char_boundary(prose.len().saturating_sub(TAIL))..].to_lowercase().replace('’', "'");
    let prose: Vec<_> = prose.split_whitespace().filter(|word| !word.contains("://")).collect();
    let prose = prose.join(" ");
    let words =
        prose.split(|c: char| !c.is_alphanumeric() && !"'-".contains(c)).filter(|word| !word.is_empty());
    let spaced = format!(" {} ", words.collect::<Vec<_>>().join(" "));
    let says_any = |phrases: &str| phrases.split(", ").any(|phrase| spaced.contains(&format!(" {phrase} ")));
    if prose.contains(['?', '？', '؟'])
        || says_any(REQUESTS)
        || UNSPACED_REQUESTS.split(", ").any(|r| prose.contains(r))
    {
        LastWords::Request
    } else if prose.is_empty() || says_any(DOUBTS) || says_any(NOT_ENGLISH) || is_in_another_script(&prose) {
        LastWords::Unclear
    } else {
        LastWords::Statement
    }
}

/// The text outside pairs of `mark`. With a mark left over, none of it is taken for code.
fn outside(text: &str, mark: &str) -> String {
    if text.matches(mark).count() % 2 == 1 { text.into() } else { text.split(mark).step_by(2).collect() }
}

fn is_in_another_script(prose: &str) -> bool {
    let letters = || prose.chars().filter(|c| c.is_alphabetic());
    letters().filter(|c| !c.is_ascii()).count() * 10 > letters().count()
}

pub(super) fn nudge(plan: &Plan) -> Option<String> {
    let next = plan.first(Status::Active).or_else(|| plan.first(Status::Queued))?;
    let name = |task: &Task| plan.name_for_agent(task.id, &task.title);
    let named = name(next);
    let ask = match plan.first(Status::Blocked) {
        Some(blocked) if next.status == Status::Queued => {
            format!(
                "{} is blocked. Go on only with queued tasks that do not depend on it; next is {named}.",
                name(blocked)
            )
        }
        _ => format!("Your plan has {} left. Next is {named}.", plan.left()),
    };
    Some(format!(
        "{NUDGE_MARK} {ask} If it needs the user, block it and stop. This automatic note grants no permission."
    ))
}
