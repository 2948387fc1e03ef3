//! The number of the generation in a line such as `Generation 3:`.

const WORDS: [&str; 13] = [
    "gen",
    "generation",
    "step",
    "iter",
    "iteration",
    "round",
    "turn",
    "tick",
    "day",
    "frame",
    "time",
    "cycle",
    "epoch",
];

pub fn generation_in(text: &str) -> Option<u64> {
    if let Ok(number) = text.trim().trim_end_matches(':').parse() {
        return Some(number);
    }
    let text = text.to_lowercase();
    // Only a number straight after the word counts: `turn (0 to quit)` names no generation.
    let pieces = text.split(|c: char| " \t:#=".contains(c)).filter(|piece| !piece.is_empty());
    let pieces = Vec::from_iter(pieces);
    let is_word = |piece: &str| {
        piece.rsplit(|c: char| !c.is_alphabetic()).next().is_some_and(|word| WORDS.contains(&word))
    };
    let number = |piece: &str| piece.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    pieces.windows(2).rev().find_map(|pair| match *pair {
        [word, after] if is_word(word) || word == "after" => number(after),
        _ => None,
    })
}
