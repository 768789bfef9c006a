pub fn run(_words: &[String]) {}
