//! Turns a command's words into a line for the shell that a host runs its hooks in, and back.

use super::EditError;

/// The shell in which a host runs a hook's command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookShell {
    Posix,
    PowerShell,
    /// For a host that uses the session's shell on Windows, which may be either.
    CmdOrPowerShell,
}

/// Runs a quoted program path from either shell. PowerShell would need a leading `&`, which cmd rejects,
/// but both can start cmd. `call` keeps cmd from stripping the outer quotes.
const THROUGH_CMD: &str = "cmd /d /c call ";
/// PowerShell treats typographic quotes as plain ones.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

impl HookShell {
    /// This shell on Windows, and a POSIX shell elsewhere.
    pub(crate) const fn on_windows(self) -> Self {
        if cfg!(windows) { self } else { Self::Posix }
    }

    pub fn join(self, words: &[&str]) -> Result<String, EditError> {
        let quoted: Vec<_> = words.iter().map(|word| self.quote(word)).collect::<Result<_, _>>()?;
        let prefix = match self {
            HookShell::PowerShell => "& ",
            HookShell::CmdOrPowerShell if quoted.first().is_some_and(|word| word.starts_with('"')) => {
                THROUGH_CMD
            }
            _ => "",
        };
        Ok(format!("{prefix}{}", quoted.join(" ")))
    }

    fn quote(self, word: &str) -> Result<String, EditError> {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_.:\\/".contains(c));
        match self {
            HookShell::Posix => {
                shlex::try_quote(word).map(Into::into).map_err(|_| EditError::Unquotable('\0'))
            }
            _ if is_plain => Ok(word.into()),
            HookShell::PowerShell => {
                let doubled = SINGLE_QUOTES
                    .iter()
                    .fold(word.to_owned(), |word, quote| word.replace(*quote, &format!("{quote}{quote}")));
                Ok(format!("'{doubled}'"))
            }
            HookShell::CmdOrPowerShell => match word.chars().find(|c| "\"“”„%$`^&".contains(*c)) {
                Some(special) => Err(EditError::Unquotable(special)),
                None => Ok(format!("\"{word}\"")),
            },
        }
    }

    /// The words of a line, if it is exactly what `join` makes of them.
    pub fn split(self, line: &str) -> Option<Vec<String>> {
        let words = match self {
            HookShell::Posix => shlex::split(line)?,
            HookShell::PowerShell => split_quoted(line.strip_prefix("& ")?, &SINGLE_QUOTES),
            HookShell::CmdOrPowerShell => {
                split_quoted(line.strip_prefix(THROUGH_CMD).unwrap_or(line), &['"'])
            }
        };
        let borrowed: Vec<_> = words.iter().map(String::as_str).collect();
        (self.join(&borrowed).ok()? == line).then_some(words)
    }
}

/// Within quotes, a doubled quote stands for one.
fn split_quoted(line: &str, quotes: &[char]) -> Vec<String> {
    let (mut words, mut word, mut inside) = (Vec::new(), String::new(), false);
    let mut characters = line.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            ' ' if !inside => words.push(std::mem::take(&mut word)),
            _ if !quotes.contains(&c) || inside && characters.next_if_eq(&c).is_some() => word.push(c),
            _ => inside = !inside,
        }
    }
    words.push(word);
    words
}
